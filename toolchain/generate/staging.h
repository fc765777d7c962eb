/* Asking Bazel before the package is published. It gets the rc file and any new repositories from the scratch
 * folder, so that a generation which fails leaves the old toolchain as it was. */
#ifndef CT_GENERATE_STAGING_H
#define CT_GENERATE_STAGING_H

#include "generate/run.h"
#include "package/overrides.h"
#include "probe/site.h"

/* What the first stage of a generation finds, and the later ones read. */
typedef struct {
    const ct_run *run;
    const ct_prober *prober;
    const ct_site *site;
    ct_bazel_version bazel;
} ct_probed;

/* `overrides` were made for the package. */
ct_bazel_client ct_staged_client(ct_context *cx, const ct_probed *probed, const ct_overrides *overrides);

#endif
