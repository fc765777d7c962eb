/* Proving a bundle: the targets are analysed again from it, with downloads off, and must get the same repositories. */
#ifndef CT_FETCH_PROOF_H
#define CT_FETCH_PROOF_H

#include "fetch/harvest.h"
#include "generate/run.h"

/* Adds a snapshot of each repository that turns out to need one. Fails if the bundle is still not enough.
 * `args` are those of the analysis, after the build's own flags. */
void ct_bundle_prove(ct_context *cx, const ct_run *run, ct_bazel_args build, ct_list args, ct_harvest *harvest);

#endif
