#include "package/publish.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "model/names.h"

#define DRAFT "draft-"
#define SCRATCH "check-"

static const ct_item top_links[] = {
    {"BUILD.bazel", CT_SYMLINK, "current/BUILD.in"},
    {"bazelrc", CT_SYMLINK, "current/bazelrc"},
    {"bin", CT_SYMLINK, "current/bin"},
    {CT_TOOLCHAIN_FILE, CT_SYMLINK, "current/" CT_TOOLCHAIN_FILE},
};

/* False only if another process has the lock: some network file systems have no locks at all. */
static bool lock(ct_context *cx, int file, int command, short type) {
    struct flock whole = {.l_type = type, .l_whence = SEEK_SET};
    while (fcntl(file, command, &whole) != 0) {
        if (errno != EINTR) {
            return errno != EACCES && errno != EAGAIN;
        }
        ct_fail_if_interrupted(cx);
    }
    return true;
}

void ct_package_lock(ct_context *cx, const char *package_dir) {
    ct_dir_make(cx, package_dir);
    /* A read-only package serves as long as nothing in it has to change. */
    if (access(package_dir, W_OK) != 0) {
        return;
    }
    const char *path = ct_path_join(cx, package_dir, CT_PACKAGE_MARKER);
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0) {
        ct_file_fail(cx, "write", path);
    }
    ct_file_close_later(cx, file);
    lock(cx, file, F_SETLKW, F_WRLCK);
}

/* A lock from fcntl lasts across exec, and Bazel's server, being a child, does not inherit it. */
void ct_package_hold(ct_context *cx, const char *package_dir) {
    int file = open(ct_path_join(cx, package_dir, "current/" CT_GENERATION_MARKER), O_RDONLY);
    if (file >= 0) {
        lock(cx, file, F_SETLK, F_RDLCK);
    }
}

static bool is_held(ct_context *cx, const char *generation) {
    int file = open(ct_path_join(cx, generation, CT_GENERATION_MARKER), O_RDWR | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    bool held = !lock(cx, file, F_SETLK, F_WRLCK);
    close(file);
    return held;
}

const char *ct_package_make_scratch(ct_context *cx, const char *package_dir) {
    return ct_dir_make_temp(cx, package_dir, ct_format(cx, SCRATCH "%ld-", (long)getpid()));
}

static bool is_abandoned_scratch(const char *name) {
    const char *pid = ct_skip_prefix(name, SCRATCH);
    return pid && kill((pid_t)strtol(pid, NULL, 10), 0) != 0 && errno == ESRCH;
}

/* A path to write at before moving it into place. */
static const char *draft(ct_context *cx, const char *package_dir, const char *name) {
    return ct_path_join(cx, ct_dir_make_temp(cx, package_dir, DRAFT), name);
}

/* These two return whether they had to write. */
static bool place_tree(ct_context *cx, const char *package_dir, const ct_tree *tree) {
    const char *dir = ct_path_join(cx, package_dir, tree->name);
    if (ct_tree_is_at(cx, tree, dir)) {
        return false;
    }
    const char *written = draft(cx, package_dir, tree->name);
    ct_tree_write(cx, tree, written);
    ct_dir_make(cx, ct_path_parent(cx, dir));
    rename(dir, CT_CONCAT(cx, written, ".damaged"));
    ct_file_move(cx, written, dir);
    return true;
}

static bool place_item(ct_context *cx, const char *package_dir, ct_item item) {
    const char *path = ct_path_join(cx, package_dir, item.path);
    if (ct_item_is_at(cx, &item, path)) {
        return false;
    }
    const char *written = draft(cx, package_dir, item.path);
    ct_item_write(cx, &item, written);
    /* A copy of the package may have followed its symlinks. */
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
        if (!ct_has_prefix(name, "gen-") || !(ct_list_has(used, name) || is_held(cx, dir))) {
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
        bool is_tree = ct_has_prefix(name, "gen-") || ct_has_prefix(name, "cc-") || ct_has_prefix(name, "py-") ||
                       ct_has_prefix(name, CT_KEY_DIR_PREFIX);
        if ((is_tree && !ct_list_has(used, name)) || ct_has_prefix(name, DRAFT) || is_abandoned_scratch(name)) {
            ct_tree_remove(ct_path_join(cx, package_dir, name));
        }
    }
    ct_list repositories = ct_dir_list(cx, ct_path_join(cx, package_dir, CT_REPOSITORIES_DIR));
    CT_EACH(repository, repositories) {
        const char *name = ct_path_join(cx, CT_REPOSITORIES_DIR, repository);
        if (!ct_list_has(used, name)) {
            ct_tree_remove(ct_path_join(cx, package_dir, name));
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

bool ct_package_publish(ct_context *cx, ct_inputs *inputs, const char *package_dir, const ct_package *package) {
    const char *generation = package->generation.name;
    bool wrote = place_item(cx, package_dir, (ct_item){".gitignore", CT_TEXT_FILE, "*\n"});
    CT_EACH_ITEM(ct_tree, component, package->components) {
        wrote |= place_tree(cx, package_dir, component);
    }
    wrote |= place_tree(cx, package_dir, &package->generation);
    const char *before = ct_path_link(cx, ct_path_join(cx, package_dir, "current"));
    if (before && !ct_equal(before, generation)) {
        place_item(cx, package_dir, (ct_item){"previous", CT_SYMLINK, before});
    }
    for (size_t i = 0; i < CT_COUNT(top_links); i++) {
        wrote |= place_item(cx, package_dir, top_links[i]);
    }
    wrote |= place_item(cx, package_dir, (ct_item){"current", CT_SYMLINK, generation});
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
