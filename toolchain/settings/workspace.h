/* The Bazel workspace, and our package's place in it. This is found anew in every run, so nothing here is watched. */
#ifndef CT_SETTINGS_WORKSPACE_H
#define CT_SETTINGS_WORKSPACE_H

#include "base/list.h"

typedef struct {
    const char *root;
    const char *package; /* its name in labels; empty when it is a repository of its own */
    const char *package_dir;
    const char *main_dir;     /* the package that builds use: package_dir, or its parent if this one is aside */
    const char *package_root; /* NULL, unless the package is below that directory and not in the workspace */
} ct_workspace;

/* `out` is the value of --out, or NULL. With `is_repository` it is the root of a Bazel repository. */
ct_workspace ct_workspace_locate(ct_context *cx, const char *start_dir, const char *out, bool is_repository);
/* `workspace` with the package inside its own, which no build uses. */
ct_workspace ct_workspace_aside(ct_context *cx, ct_workspace workspace);
bool ct_workspace_is_aside(const ct_workspace *workspace);

/* Whether an absolute path names the main package's directory, which need not exist yet. */
bool ct_workspace_is_package(ct_context *cx, const ct_workspace *workspace, const char *dir);
/* The label of a target in the package. */
const char *ct_workspace_label(ct_context *cx, const ct_workspace *workspace, const char *name);
/* Whether the package can be written where it is. */
bool ct_workspace_is_writable(ct_context *cx, const ct_workspace *workspace);
/* `workspace` with its package somewhere below `dir`, where Bazel will find it by --package_path. */
ct_workspace ct_workspace_with_package_in(ct_context *cx, ct_workspace workspace, const char *dir);

#endif
