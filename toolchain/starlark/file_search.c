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

/* Only the listings are watched: an entry cannot change its type without changing one, and a project has tens of
 * thousands of entries. */
static void walk(ct_context *cx, ct_inputs *inputs, const char *dir, ct_map *seen, ct_list *files) {
    const char *inode = ct_path_inode(cx, dir);
    if (!inode || !ct_map_add_key(cx, seen, inode)) {
        return;
    }
    ct_list names = ct_inputs_list(cx, inputs, dir);
    CT_EACH(name, names) {
        char path[PATH_MAX];
        if (*name == '.' || !join(path, dir, name) || ct_equal(name, "node_modules")) {
            continue;
        }
        if (ct_path_is_dir(path)) {
            if (!ct_dir_holds_no_source(cx, path)) {
                walk(cx, inputs, CT_CONCAT(cx, path), seen, files);
            }
        } else if (ct_may_be_starlark(name) && ct_can_be_read_again(path)) {
            ct_list_add(cx, files, CT_CONCAT(cx, path));
        }
    }
}

ct_list ct_starlark_files(ct_context *cx, ct_inputs *inputs, const char *dir) {
    ct_list files = {0};
    ct_map seen = {0};
    if (!ct_dir_is_environment(dir)) {
        walk(cx, inputs, dir, &seen, &files);
    }
    return files;
}

const char *ct_starlark_file_text(ct_context *cx, ct_inputs *inputs, const char *path) {
    ct_buffer text;
    return ct_inputs_read(cx, inputs, path, 16 * CT_MIB, &text) ? ct_buffer_text(text) : NULL;
}
