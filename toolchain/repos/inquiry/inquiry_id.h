/* When what Bazel said about the repositories still holds. */
#ifndef CT_REPOS_INQUIRY_INQUIRY_ID_H
#define CT_REPOS_INQUIRY_INQUIRY_ID_H

#include "bazel/client.h"
#include "repos/repo_plan.h"

/* An id of all that the graph depends on. `bazel` is the run's own, with no server of ours. */
const char *ct_inquiry_id(ct_context *cx, const ct_bazel_client *bazel, ct_planner *planner, const ct_repo_graph *graph,
                          const char *package_dir);

/* Whether a graph that was saved with `id` is still what Bazel would answer. */
bool ct_inquiry_id_holds(ct_context *cx, const char *id, const ct_bazel_client *bazel, ct_planner *planner,
                         const ct_repo_graph *graph, const char *package_dir);

#endif
