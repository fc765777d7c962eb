/* The stage of a generation that looks at the site's files, and the same look before each build. */
#ifndef CT_GENERATE_WATCH_STAGE_H
#define CT_GENERATE_WATCH_STAGE_H

#include "generate/staging.h"
#include "repos/repo_plan.h"
#include "watch/site_keys.h"

ct_site_keys ct_watch_stage(ct_context *cx, const ct_probed *probed, const ct_repository_plan *plan);
/* Whether the published generation's keys still hold. If not, this says why on standard error. */
bool ct_run_keys_hold(ct_context *cx, const ct_run *run);

/* Around each Bazel command of the user's, after ct_pipeline_refresh. The second says so and returns false if the site
 * has changed meanwhile. A repository rule calls only the first. */
void ct_watch_build_begins(ct_context *cx, const ct_run *run);
bool ct_watch_build_ends(ct_context *cx, const ct_run *run);

#endif
