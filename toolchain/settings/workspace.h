/* The Bazel workspace, and our package's place in it. This is found anew in every run, so nothing here is watched. */
#ifndef CT_SETTINGS_WORKSPACE_H
#define CT_SETTINGS_WORKSPACE_H

#include "base/list.h"

typedef struct {
    const char *root;
    const char *package; /* its name in labels; empty when it is a repository of its own */
    const char *package_dir;
} ct_workspace;

/* `out` is the value of --out, or NULL. With `is_repository` it is the root of a Bazel repository. */
ct_workspace ct_workspace_locate(ct_context *cx, const char *start_dir, const char *out, bool is_repository);
/* Whether an absolute path names the package's directory, which need not exist yet. */
bool ct_workspace_is_package(ct_context *cx, const ct_workspace *workspace, const char *dir);
/* The label of a target in the package. */
const char *ct_workspace_label(ct_context *cx, const ct_workspace *workspace, const char *name);

#endif
