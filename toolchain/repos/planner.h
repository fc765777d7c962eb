/* Deciding what serves each repository: `sources` first, then `site`, then the bundle, and then `absent`. */
#ifndef CT_REPOS_PLANNER_H
#define CT_REPOS_PLANNER_H

#include "repos/repo_plan.h"

/* Finds the libraries and reads the project. `bundled` has the names that a bundle serves. */
ct_planner *ct_planner_start(ct_context *cx, const ct_prober *prober, const ct_site *site, ct_bazel_version bazel,
                             const char *package, ct_repo_config config, ct_list bundled);
/* The folders are for `package_dir`. `config` may ask for less than the planner's own, but not for more. */
ct_repository_plan ct_planner_plan(ct_context *cx, ct_planner *planner, const ct_repo_config *config,
                                   const ct_repo_facts *facts, const char *package_dir);

#endif
