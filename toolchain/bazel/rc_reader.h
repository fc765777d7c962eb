/* The project's rc files: what Bazel will be told beside our own. They are read anew in every run. */
#ifndef CT_BAZEL_RC_READER_H
#define CT_BAZEL_RC_READER_H

#include "inputs/invocation.h"
#include "settings/workspace.h"

typedef struct {
    const char *file;
    size_t number;
    ct_list args; /* the first is like "build" or "build:cuda" */
} ct_rc_line;

typedef struct {
    ct_rc_line *items; /* without those of our own bazelrc */
    size_t count, capacity;
    bool includes_ours;
    size_t ours_at;          /* then, how many of the lines come before ours */
    bool depends_on_version; /* another Bazel may read other files */
} ct_rc;

/* The files that Bazel reads under these startup options, with their imports.
 * `label` is its version as `bazel --version` prints it, or NULL to leave out what depends on that. */
ct_rc ct_rc_read(ct_context *cx, const ct_invocation *invocation, const ct_workspace *workspace, ct_list startup,
                 const char *label);

#endif
