#include "starlark/file_search.h"

#include <limits.h>
#include <stdio.h>

#include "base/file.h"
#include "base/path.h"
#include "inputs/source_dirs.h"

bool ct_may_be_starlark(const char *name) {
    return ct_has_suffix(name, ".bzl") || ct_has_suffix(name, ".bazel") || ct_has_suffix(name, ".tpl") ||
           strstr(name, "BUILD") || ct_has_prefix(name, "WORKSPACE");
}

/* On the stack: nearly all of a project's paths are looked at once and dropped. */
static bool join(char path[PATH_MAX], const char *dir, const char *name) {
    return (size_t)snprintf(path, PATH_MAX, "%s%s%s", dir, ct_has_suffix(dir, "/") ? "" : "/", name) < PATH_MAX;
}

struct walk {
    ct_inputs *inputs;
    const char *real_root;
    ct_map seen; /* by inode; it starts with the folders to pass over */
    ct_list files;
};

/* Such a symlink may lead to a whole disk. One that leads to a package is how a project takes in another's files. */
static bool leads_astray(ct_context *cx, const struct walk *walk, const char *dir) {
    const char *real = ct_path_link(cx, dir) ? ct_path_real(cx, dir) : NULL;
    return real && !ct_path_within(real, walk->real_root) &&
           !ct_dir_filter(cx, real, CT_LIST("BUILD", "BUILD.bazel")).count;
}

/* Only the listings are watched: an entry cannot change its type without changing one, and a project has tens of
 * thousands of entries. */
static void add_files(ct_context *cx, struct walk *walk, const char *dir) {
    const char *inode = ct_path_inode(cx, dir);
    if (!inode || !ct_map_add_key(cx, &walk->seen, inode)) {
        return;
    }
    ct_list names = ct_inputs_list(cx, walk->inputs, dir);
    CT_EACH(name, names) {
        char path[PATH_MAX];
        if (*name == '.' || !join(path, dir, name) || ct_equal(name, "node_modules")) {
            continue;
        }
        if (ct_path_is_dir(path)) {
            if (!ct_dir_holds_no_source(cx, path) && !leads_astray(cx, walk, path)) {
                add_files(cx, walk, CT_CONCAT(cx, path));
            }
        } else if (ct_may_be_starlark(name) && ct_can_be_read_again(path)) {
            ct_list_add(cx, &walk->files, CT_CONCAT(cx, path));
        }
    }
}

ct_list ct_starlark_files(ct_context *cx, ct_inputs *inputs, const char *dir) {
    struct walk walk = {inputs, .real_root = ct_path_real(cx, dir)};
    ct_list ignored =
        ct_list_split(cx, ct_starlark_file_text(cx, inputs, ct_path_join(cx, dir, ".bazelignore")), "\r\n");
    CT_EACH(line, ignored) {
        const char *inode = *line == '#' ? NULL : ct_path_inode(cx, ct_path_join(cx, dir, line));
        if (inode && !ct_equal(inode, ct_path_inode(cx, dir))) {
            ct_map_add_key(cx, &walk.seen, inode);
        }
    }
    if (walk.real_root && !ct_dir_is_environment(dir)) {
        add_files(cx, &walk, dir);
    }
    return walk.files;
}

const char *ct_starlark_file_text(ct_context *cx, ct_inputs *inputs, const char *path) {
    ct_buffer text;
    return ct_inputs_read(cx, inputs, path, 16 * CT_MIB, &text) ? ct_buffer_text(text) : NULL;
}
