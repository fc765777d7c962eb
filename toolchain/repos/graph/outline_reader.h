/* From Bazel's account of a repository's cc_library and alias rules to its outline. */
#ifndef CT_REPOS_GRAPH_OUTLINE_READER_H
#define CT_REPOS_GRAPH_OUTLINE_READER_H

#include "bazel/queries.h"
#include "libraries/outline.h"
#include "probe/machine.h"
#include "repos/graph/graph.h"

/* The words of an outline, for those of `rules` that are declared under one of `dirs`. */
ct_list ct_outline_of_rules(ct_context *cx, const ct_repo_graph *graph, ct_query_rules rules, ct_list dirs,
                            const ct_machine *machine);

#endif
