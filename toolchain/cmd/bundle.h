/* The configured bundle, for one run. Each function does nothing without one, or while one is being filled. */
#ifndef CT_CMD_BUNDLE_H
#define CT_CMD_BUNDLE_H

#include "bundle/serve.h"
#include "cmd/run.h"

/* The folders are for `package_dir`. Adds to `notes`. */
ct_served ct_run_serve_bundle(ct_context *cx, const ct_run *run, ct_bazel_version bazel, const char *package_dir,
                              ct_list *notes);
/* The user's flags on which that depends. */
ct_list ct_run_bundle_flags(ct_context *cx, const ct_run *run);
/* Fails if a file is missing or has changed. This is no part of generation, because Bazel touches each file that it
 * takes. The package must exist. */
void ct_run_verify_bundle(ct_context *cx, const ct_run *run);

/* How this run would use the bundle in `dir`. Fails if Bazel is too old. */
ct_bundle_use ct_run_bundle_use(ct_context *cx, const ct_run *run, ct_bazel_version bazel, const char *dir,
                                const ct_bundle_manifest *manifest);

#endif
