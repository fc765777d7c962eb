/* The configured bundle, for one run. Each function does nothing without one, or while one is being filled. */
#ifndef CT_GENERATE_BUNDLE_STAGE_H
#define CT_GENERATE_BUNDLE_STAGE_H

#include "bundle/serve.h"
#include "generate/run.h"

ct_overrides ct_run_serve_bundle(ct_context *cx, const ct_run *run, ct_bazel_version bazel);
/* The user's flags on which the serving depends. */
ct_list ct_run_bundle_flags(ct_context *cx, const ct_run *run);
/* Fails if a file is missing or has changed. Every run does this, fresh or not, because Bazel touches each file that it
 * takes. Saving the result in the package spares the next run from reading the files again. */
ct_state ct_run_verify_bundle(ct_context *cx, const ct_run *run);
void ct_run_save_bundle_digests(ct_context *cx, const ct_run *run, ct_state digests);

/* How this run would use the bundle in `dir`. Fails if Bazel is too old. */
ct_bundle_use ct_run_bundle_use(ct_context *cx, const ct_run *run, ct_bazel_version bazel, const char *dir,
                                const ct_bundle_manifest *manifest);

#endif
