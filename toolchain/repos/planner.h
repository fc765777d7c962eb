/* Deciding what serves each repository: `sources` first, then `site`, then the bundle, and then `absent`. */
#ifndef CT_REPOS_PLANNER_H
#define CT_REPOS_PLANNER_H

#include "repos/plan.h"

/* With `explores`, it also finds the libraries that were not asked for. */
ct_planner *ct_planner_start(ct_context *cx, const ct_prober *prober, const ct_site *site, ct_bazel_version bazel,
                             const char *package, ct_wishes wishes, bool explores);
/* The folders are for `package_dir`. With `explores`, it plans as if for `site: all` and `absent: auto`. */
ct_repository_plan ct_planner_plan(ct_context *cx, ct_planner *planner, const ct_answers *answers,
                                   const char *package_dir, bool explores);

#endif
