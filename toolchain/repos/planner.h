/* Deciding what serves each repository: `sources` first, then `site`, then the bundle, and then `absent`. */
#ifndef CT_REPOS_PLANNER_H
#define CT_REPOS_PLANNER_H

#include "repos/repo_plan.h"

/* Finds the libraries, and reads which names the project asks for. */
ct_planner *ct_planner_start(ct_context *cx, const ct_plan_request *request);
/* The folders are for `package_dir`. `config` may ask for less than the planner's own, but not for more. */
ct_repository_plan ct_planner_plan(ct_context *cx, ct_planner *planner, const ct_repo_config *config,
                                   const ct_repo_graph *graph, const char *package_dir);
/* Only the folders whose own MODULE.bazel takes the place of a registry's, and so adds to the graph of modules. */
ct_repository_plan ct_planner_plan_module_folders(ct_context *cx, ct_planner *planner, const ct_repo_graph *graph,
                                                  const char *package_dir);

#endif
