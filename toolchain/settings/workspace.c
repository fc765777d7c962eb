#include "settings/workspace.h"

#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "inputs/id.h"
#include "model/names.h"

static bool is_root(ct_context *cx, const char *dir) {
    ct_list markers = CT_LIST("MODULE.bazel", "REPO.bazel", "WORKSPACE.bazel", "WORKSPACE");
    CT_EACH(marker, markers) {
        const char *path = ct_path_join(cx, dir, marker);
        if (ct_path_exists(path) && !ct_path_is_dir(path)) {
            return true;
        }
    }
    return false;
}

static const char *find_root(ct_context *cx, const char *start_dir) {
    const char *dir = start_dir;
    for (; !is_root(cx, dir); dir = ct_path_parent(cx, dir)) {
        if (ct_equal(dir, "/")) {
            ct_fail(cx, CT_BAD_INPUT,
                    "%s is not in a Bazel workspace\n  neither it nor a folder above has a MODULE.bazel or WORKSPACE\n"
                    "  run crosstie inside the project",
                    start_dir);
        }
    }
    return dir;
}

/* With the symlinks resolved in as much of it as exists. */
static const char *resolve(ct_context *cx, const char *path) {
    const char *real = ct_path_real(cx, path);
    return real ? real : ct_path_join(cx, resolve(cx, ct_path_parent(cx, path)), ct_path_name(path));
}

static const char *package_name(ct_context *cx, const char *root, const char *package_dir, const char *out) {
    const char *name = ct_path_within(package_dir, root);
    if (!name) {
        name = ct_path_within(resolve(cx, package_dir), root);
    }
    if (!name || !*name) {
        ct_fail(cx, CT_BAD_INPUT,
                "--out %s is not a package of the workspace\n  Bazel can load only what lies below %s\n"
                "  name a folder in there",
                out, root);
    }
    if (!ct_is_plain_arg(name) || strpbrk(name, ":,%@=")) {
        ct_fail(cx, CT_BAD_INPUT,
                "--out %s cannot be part of a label\n  it has a space or a special character\n"
                "  use letters, digits and _ - . /",
                out);
    }
    return name;
}

static bool is_free_or_ours(ct_context *cx, const char *package_dir) {
    if (ct_dir_list(cx, package_dir).count) {
        return ct_path_exists(ct_path_join(cx, package_dir, CT_PACKAGE_MARKER));
    }
    return !ct_path_exists(package_dir) || ct_path_is_dir(package_dir);
}

ct_workspace ct_workspace_locate(ct_context *cx, const char *start_dir, const char *out, bool is_repository) {
    ct_workspace workspace = {.root = find_root(cx, start_dir), .package = ""};
    if (!out) {
        out = "//" CT_DEFAULT_PACKAGE;
    }
    const char *label = ct_skip_prefix(out, "//");
    const char *dir = label ? ct_path_join(cx, workspace.root, label) : ct_path_join(cx, start_dir, out);
    workspace.package_dir = ct_path_normalize(cx, dir);
    const char *parent = ct_path_parent(cx, workspace.package_dir);
    bool is_aside = ct_equal(ct_path_name(workspace.package_dir), CT_ASIDE_PACKAGE) &&
                    ct_path_exists(ct_path_join(cx, parent, CT_PACKAGE_MARKER));
    workspace.main_dir = is_aside ? parent : workspace.package_dir;
    if (is_repository) {
        return workspace;
    }
    workspace.package = package_name(cx, workspace.root, workspace.package_dir, out);
    if (!is_free_or_ours(cx, workspace.package_dir)) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s is not crosstie's\n  it holds other files, which are left as they are\n"
                "  move it away, or name another folder with --out",
                workspace.package_dir);
    }
    return workspace;
}

ct_workspace ct_workspace_aside(ct_context *cx, ct_workspace workspace) {
    if (!ct_workspace_is_aside(&workspace)) {
        workspace.package = ct_path_join(cx, workspace.package, CT_ASIDE_PACKAGE);
        workspace.package_dir = ct_path_join(cx, workspace.package_dir, CT_ASIDE_PACKAGE);
    }
    return workspace;
}

bool ct_workspace_is_aside(const ct_workspace *workspace) {
    return !ct_equal(workspace->package_dir, workspace->main_dir);
}

bool ct_workspace_is_package(ct_context *cx, const ct_workspace *workspace, const char *dir) {
    return ct_equal(ct_path_normalize(cx, dir), workspace->main_dir) ||
           ct_equal(resolve(cx, dir), resolve(cx, workspace->main_dir));
}

const char *ct_workspace_label(ct_context *cx, const ct_workspace *workspace, const char *name) {
    return CT_CONCAT(cx, "//", workspace->package, ":", name);
}

bool ct_workspace_is_writable(ct_context *cx, const ct_workspace *workspace) {
    const char *dir = workspace->package_dir;
    while (!ct_path_exists(dir)) {
        dir = ct_path_parent(cx, dir);
    }
    return access(dir, W_OK) == 0;
}

ct_workspace ct_workspace_with_package_in(ct_context *cx, ct_workspace workspace, const char *dir) {
    workspace.package_root = ct_path_join(cx, dir, ct_id_of(cx, workspace.root));
    workspace.package_dir = workspace.main_dir = ct_path_join(cx, workspace.package_root, workspace.package);
    return workspace;
}
