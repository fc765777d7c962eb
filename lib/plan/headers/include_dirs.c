#include "plan/headers/include_dirs.h"

#include "base/path.h"

/* Bazel's actions run in BASE/execroot/NAME or in BASE/sandbox/KIND/NUMBER/execroot/NAME. All of BASE belongs
 * to the build. */
static const char *build_root(ct_context *cx) {
    const char *current = ct_path_current(cx), *end = strstr(current, "/execroot/");
    if (!end) {
        return current;
    }
    const char *root = ct_copy(cx, current, (size_t)(end - current));
    const char *sandbox = ct_path_parent(cx, ct_path_parent(cx, root));
    return ct_has_suffix(sandbox, "/sandbox") ? ct_path_parent(cx, sandbox) : root;
}

bool ct_is_workspace_path(ct_context *cx, const char *path) {
    if (*path != '/' || ct_path_within(path, "/proc/self/cwd")) {
        return true;
    }
    const char *root = build_root(cx);
    return *root && root[1] && ct_path_within(ct_path_normalize(cx, path), root);
}

ct_host_dir *ct_include_dirs_find(ct_context *cx, const ct_include_dirs *dirs, const char *path) {
    const char *inode = ct_path_inode(cx, path);
    return inode ? ct_map_get(&dirs->by_inode, inode) : NULL;
}
