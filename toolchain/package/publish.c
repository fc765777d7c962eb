#include "package/publish.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "model/names.h"
#include "package/locks.h"
#include "package/owned.h"

#define SCRATCH ".crosstie-scratch-"
#define HEX "[0-9a-f][0-9a-f][0-9a-f][0-9a-f]"
#define ID HEX HEX "-" HEX "-" HEX "-" HEX "-" HEX HEX HEX

static const ct_item top_links[] = {
    {"BUILD.bazel", CT_SYMLINK, "current/BUILD.in"},
    {"bazelrc", CT_SYMLINK, "current/bazelrc"},
    {"bin", CT_SYMLINK, "current/bin"},
    {CT_TOOLCHAIN_FILE, CT_SYMLINK, "current/" CT_TOOLCHAIN_FILE},
};

const char *ct_package_make_scratch(ct_context *cx, const char *package_dir) {
    return ct_dir_make_temp(cx, package_dir, ct_format(cx, SCRATCH "%ld-", (long)getpid()));
}

static bool is_abandoned_scratch(const char *name) {
    const char *pid = ct_skip_prefix(name, SCRATCH);
    return pid && kill((pid_t)strtol(pid, NULL, 10), 0) != 0 && errno == ESRCH;
}

/* A path to write at before moving it into place. */
static const char *draft(ct_context *cx, const char *package_dir, const char *name) {
    return ct_path_join(cx, ct_dir_make_temp(cx, package_dir, CT_DRAFT_PREFIX), name);
}

/* Returns whether it had to write. */
static bool place_tree(ct_context *cx, const char *package_dir, const ct_tree *tree) {
    const char *dir = ct_path_join(cx, package_dir, tree->name);
    if (ct_tree_is_at(cx, tree, dir)) {
        return false;
    }
    const char *written = draft(cx, package_dir, tree->name);
    ct_tree_write(cx, tree, written);
    ct_dir_make(cx, ct_path_parent(cx, dir));
    if (ct_path_exists(dir)) {
        ct_owned_remove(cx, package_dir, tree->name);
    }
    ct_owned_record(cx, package_dir, tree);
    ct_file_move(cx, written, dir);
    return true;
}

/* Returns whether it had to write. */
static bool place_item(ct_context *cx, const char *package_dir, ct_item item) {
    const char *path = ct_path_join(cx, package_dir, item.path);
    if (ct_item_is_at(cx, &item, path)) {
        return false;
    }
    const char *written = draft(cx, package_dir, item.path);
    ct_item_write(cx, &item, written);
    /* refuse_foreign_files has found that it is a copy. */
    if (!ct_path_link(cx, path) && ct_path_is_dir(path)) {
        ct_tree_remove(path);
    }
    ct_file_move(cx, written, path);
    return true;
}

/* The generation before this one stays, for a build that plain Bazel may be running with it. */
static ct_list names_in_use(ct_context *cx, const char *package_dir, ct_list names) {
    ct_list used = {0};
    ct_list_add_optional(cx, &used, ct_path_link(cx, ct_path_join(cx, package_dir, "current")));
    ct_list_add_optional(cx, &used, ct_path_link(cx, ct_path_join(cx, package_dir, "previous")));
    CT_EACH(name, names) {
        const char *dir = ct_path_join(cx, package_dir, name);
        if (!ct_has_prefix(name, "gen-") || !(ct_list_has(used, name) || ct_generation_is_held(cx, dir))) {
            continue;
        }
        ct_list_add(cx, &used, name);
        ct_buffer components;
        if (ct_file_read(cx, ct_path_join(cx, dir, CT_GENERATION_MARKER), CT_MIB, &components)) {
            ct_list_extend(cx, &used, ct_list_split(cx, components.data, "\n"));
        }
    }
    return used;
}

static void remove_unused(ct_context *cx, const char *package_dir) {
    ct_list names = ct_dir_list(cx, package_dir), used = names_in_use(cx, package_dir, names);
    CT_EACH(name, names) {
        if (ct_list_matches(CT_LIST("gen-" ID, "cc-" ID, "py-" ID, CT_KEY_DIR_PREFIX ID), name) &&
            !ct_list_has(used, name)) {
            ct_owned_remove(cx, package_dir, name);
        } else if (ct_has_prefix(name, CT_DRAFT_PREFIX) || is_abandoned_scratch(name)) {
            ct_tree_remove(ct_path_join(cx, package_dir, name));
        }
    }
    ct_list repositories = ct_dir_list(cx, ct_path_join(cx, package_dir, CT_REPOSITORIES_DIR));
    CT_EACH(repository, repositories) {
        const char *name = ct_path_join(cx, CT_REPOSITORIES_DIR, repository);
        if (ct_list_matches(CT_LIST("*-" ID), name) && !ct_list_has(used, name)) {
            ct_owned_remove(cx, package_dir, name);
        }
    }
}

static void watch_tree(ct_context *cx, ct_inputs *inputs, const char *package_dir, const ct_tree *tree) {
    /* There can be hundreds of repositories, each with many files, and they are checked before every build. */
    if (ct_path_within(tree->name, CT_REPOSITORIES_DIR)) {
        ct_inputs_watch(cx, inputs, ct_path_join(cx, package_dir, tree->name));
        return;
    }
    CT_EACH_ITEM(ct_item, item, *tree) {
        ct_inputs_watch(cx, inputs, CT_CONCAT(cx, package_dir, "/", tree->name, "/", item->path));
    }
}

/* Whether all that is at `path` is also at `original`, as in a copy of the package that followed its symlinks. */
static bool is_copy(ct_context *cx, const char *path, const char *original) {
    if (!ct_path_is_dir(path)) {
        return ct_file_same_bytes(path, original);
    }
    ct_list names = ct_dir_list(cx, path);
    CT_EACH(name, names) {
        if (!is_copy(cx, ct_path_join(cx, path, name), ct_path_join(cx, original, name))) {
            return false;
        }
    }
    return true;
}

/* `name` is one of the package's symlinks, and `target` a pattern for what it may lead to. */
static void refuse_foreign_file(ct_context *cx, const char *package_dir, const char *name, const char *target) {
    const char *path = ct_path_join(cx, package_dir, name), *link = ct_path_link(cx, path);
    bool is_ours = link ? ct_list_matches(CT_LIST(target), link) : !ct_path_exists(path);
    if (!is_ours && !link) {
        ct_list originals = ct_dir_list(cx, package_dir);
        ct_list_add(cx, &originals, target);
        CT_EACH(original, originals) {
            is_ours |= ct_list_matches(CT_LIST(target), original) &&
                       is_copy(cx, path, ct_path_join(cx, package_dir, original));
        }
    }
    if (!is_ours) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s is not crosstie's\n  the toolchain needs that name, so nothing was changed\n"
                "  move it away, or name another folder with --out",
                path);
    }
}

static void refuse_foreign_files(ct_context *cx, const char *package_dir) {
    for (size_t i = 0; i < CT_COUNT(top_links); i++) {
        refuse_foreign_file(cx, package_dir, top_links[i].path, top_links[i].content);
    }
    refuse_foreign_file(cx, package_dir, "current", "gen-*");
    refuse_foreign_file(cx, package_dir, "previous", "gen-*");
}

/* Returns whether it had to write. */
static bool make_current(ct_context *cx, const char *package_dir, const char *generation) {
    const char *before = ct_path_link(cx, ct_path_join(cx, package_dir, "current"));
    if (before && !ct_equal(before, generation)) {
        place_item(cx, package_dir, (ct_item){"previous", CT_SYMLINK, before});
    }
    return place_item(cx, package_dir, (ct_item){"current", CT_SYMLINK, generation});
}

bool ct_package_is_private(const char *package_dir) {
    struct stat info;
    return stat(package_dir, &info) == 0 && !(info.st_mode & (S_IRWXG | S_IRWXO));
}

bool ct_package_publish(ct_context *cx, ct_inputs *inputs, const char *package_dir, const ct_package *package) {
    refuse_foreign_files(cx, package_dir);
    if (package->holds_secret && chmod(package_dir, S_IRWXU) != 0 && access(package_dir, W_OK) == 0) {
        ct_file_fail(cx, "keep other users out of", package_dir);
    }
    bool wrote = !ct_path_exists(ct_path_join(cx, package_dir, ".gitignore")) &&
                 place_item(cx, package_dir, (ct_item){".gitignore", CT_TEXT_FILE, "*\n"});
    CT_EACH_ITEM(ct_tree, component, package->components) {
        wrote |= place_tree(cx, package_dir, component);
    }
    wrote |= place_tree(cx, package_dir, &package->generation);
    for (size_t i = 0; i < CT_COUNT(top_links); i++) {
        wrote |= place_item(cx, package_dir, top_links[i]);
    }
    wrote |= make_current(cx, package_dir, package->generation.name);
    remove_unused(cx, package_dir);

    for (size_t i = 0; i < CT_COUNT(top_links); i++) {
        ct_inputs_watch(cx, inputs, ct_path_join(cx, package_dir, top_links[i].path));
    }
    CT_EACH_ITEM(ct_tree, component, package->components) {
        watch_tree(cx, inputs, package_dir, component);
    }
    watch_tree(cx, inputs, package_dir, &package->generation);
    return wrote;
}
