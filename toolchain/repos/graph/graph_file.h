/* Asking Bazel takes seconds, so a package remembers the graph. */
#ifndef CT_REPOS_GRAPH_GRAPH_FILE_H
#define CT_REPOS_GRAPH_GRAPH_FILE_H

#include "repos/graph/graph.h"

/* `id` stands for all that the graph depends on. Loading returns it, or NULL if the package has no graph. */
const char *ct_repo_graph_load(ct_context *cx, const char *package_dir, ct_repo_graph *graph);
void ct_repo_graph_save(ct_context *cx, const char *package_dir, const char *id, const ct_repo_graph *graph);

#endif
