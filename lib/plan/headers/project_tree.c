#include "plan/headers/project_tree.h"

#include "base/env.h"
#include "base/path.h"
#include "cc/include_search.h"

static const char project[] = "project", installed[] = "installed", unmarked[] = "unmarked";

/* NULL if nothing in the directory says whose it is. */
static const char *marked_as(ct_context *cx, const char *dir) {
    /* DO_NOT_BUILD_HERE is in Bazel's output base. */
    ct_list files = CT_LIST("CMakeLists.txt", "CMakeCache.txt", "configure", "config.status", "meson.build",
                            "build.ninja", "MODULE.bazel", "WORKSPACE", "WORKSPACE.bazel", "DO_NOT_BUILD_HERE");
    if (ct_path_exists(ct_path_join(cx, dir, "conda-meta")) || ct_path_exists(ct_path_join(cx, dir, ".spack"))) {
        return installed;
    }
    CT_EACH(name, files) {
        const char *path = ct_path_join(cx, dir, name);
        if (ct_path_exists(path) && !ct_path_is_dir(path)) {
            return project;
        }
    }
    return NULL;
}

/* The nearest mark at or above a directory decides. `dir` is a real path. */
static const char *owner_of(ct_context *cx, ct_project_tree *tree, const char *dir) {
    if (!dir[1]) {
        return unmarked;
    }
    const char *owner = ct_map_get(&tree->verdicts, dir);
    if (!owner) {
        owner = marked_as(cx, dir);
        owner = owner ? owner : owner_of(cx, tree, ct_path_parent(cx, dir));
        ct_map_set(cx, &tree->verdicts, dir, owner);
    }
    return owner;
}

/* A source in /tmp or in /home says nothing about what lies beside it. */
static bool is_beside_a_source(ct_context *cx, const ct_call *call, const char *dir) {
    CT_EACH_ITEM(ct_source, source, call->sources) {
        const char *parent = ct_path_real(cx, ct_path_parent(cx, source->path));
        if (parent && strchr(parent + 1, '/') && !ct_equal(parent, "/var/tmp") && ct_path_within(dir, parent)) {
            return true;
        }
    }
    return false;
}

static ct_list dirs_of_the_site(ct_context *cx, const ct_call *call) {
    ct_list dirs = ct_list_copy(cx, call->compilers->prefix_dirs), variables = ct_include_variables();
    CT_EACH(name, variables) {
        ct_list_extend(cx, &dirs, ct_env_dirs(cx, call->compilers->env, name));
    }
    CT_EACH_ARG(arg, call->args) {
        if (arg->origin && ct_arg_is_include_dir(arg)) {
            ct_list_add(cx, &dirs, arg->value);
        }
    }
    CT_EACH_ITEM(ct_search_entry, entry, call->driver->search) {
        ct_list_add(cx, &dirs, entry->path);
    }
    return dirs;
}

static bool is_the_sites(ct_context *cx, ct_project_tree *tree, const char *dir) {
    ct_list paths = tree->sites.count ? (ct_list){0} : dirs_of_the_site(cx, tree->call);
    CT_EACH(path, paths) {
        const char *inode = ct_path_inode(cx, path);
        if (inode) {
            ct_map_add_key(cx, &tree->sites, inode);
        }
    }
    const char *inode = ct_path_inode(cx, dir);
    return inode && ct_map_get(&tree->sites, inode);
}

bool ct_project_tree_has(ct_context *cx, ct_project_tree *tree, const char *dir) {
    /* Bazel's own actions have all of the project under their root. */
    if (tree->call->from_bazel && strstr(ct_path_current(cx), "/execroot/")) {
        return false;
    }
    const char *owner = owner_of(cx, tree, dir);
    return (owner == project || (owner == unmarked && is_beside_a_source(cx, tree->call, dir))) &&
           !is_the_sites(cx, tree, dir);
}
