/* Proving a bundle: the targets are analysed again from it, with downloads off, and must get the same repositories. */
#ifndef CT_FETCH_PROOF_H
#define CT_FETCH_PROOF_H

#include "fetch/harvest.h"
#include "generate/run.h"

typedef struct {
    const ct_run *run; /* the fetch's */
    ct_bazel_args build;
    ct_list args;               /* of the analysis, after the build's own flags */
    const ct_repo_graph *graph; /* that the fetch was served by, or NULL */
    ct_harvest *harvest;
} ct_proof;

/* Adds a snapshot of each repository that turns out to need one. Fails if the bundle is still not enough. */
void ct_bundle_prove(ct_context *cx, const ct_proof *proof);

#endif
