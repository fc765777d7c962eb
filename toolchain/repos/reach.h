/* Which repositories some targets reach, from Bazel's analysis. */
#ifndef CT_REPOS_REACH_H
#define CT_REPOS_REACH_H

#include "repos/inquiry.h"

typedef struct {
    ct_list built;              /* the repositories that have a target in the graph, by their plain names */
    ct_list loaded;             /* those from which only Starlark is read */
    ct_list loaded_by_packages; /* and not only by WORKSPACE */
    ct_map labels;              /* a set, of "NAME//package:name" */
    ct_map of_extensions;       /* a set of those that a module extension makes */
    ct_list late;               /* the downloads that only analysis showed */
    const char *failure;        /* Bazel's error and a cure, if the graph is not whole */
} ct_reach;

/* With `plan`, this analyses under the planner's own settings and leaves their plan there, so that one run sees past
 * all that is missing. With NULL, the published package serves. */
ct_reach ct_reach_find(ct_context *cx, const ct_inquiry *inquiry, ct_planner *planner, const ct_repo_facts *facts,
                       ct_list targets, ct_repository_plan *plan);
/* Adds the lines of a query's answer. Returns one label of each package. */
ct_list ct_reach_add_labels(ct_context *cx, ct_reach *reach, const char *answer);

#endif
