/* Which repositories some targets reach, from Bazel's analysis. */
#ifndef CT_REPOS_LISTING_REACH_H
#define CT_REPOS_LISTING_REACH_H

#include "repos/inquiry/session.h"

/* In the order in which they are listed. */
enum ct_reach_use {
    CT_BUILT,    /* it has a target in the graph */
    CT_LOADED,   /* only its Starlark is read */
    CT_POSSIBLE, /* a module that is needed asks for it, and has not been fetched to see what for */
};

typedef struct {
    const ct_repo *repo;
    enum ct_reach_use use;
    bool gives_values;          /* so no stand-in will do */
    bool is_loaded_by_packages; /* and not only by WORKSPACE */
    bool is_late;               /* a download that only analysis showed */
} ct_reached;

typedef struct {
    ct_list canonicals;
    ct_map reached;       /* from each of those to its ct_reached */
    ct_map labels;        /* a set, of "CANONICAL//package:name" */
    const char *failure;  /* Bazel's error and a cure, if the graph is not whole */
    bool fails_by_itself; /* and not for what is missing */
    ct_list faults;       /* of folders and their patches */
} ct_reach;

/* Under the published package. */
ct_reach ct_reach_find(ct_context *cx, const ct_bazel_client *bazel, const ct_repo_graph *graph, ct_list targets);
/* Under the planner's own settings, which download nothing, so that one run sees past all that is missing. Their plan
 * is left in `plan`. `bazel` has our toolchain, and none of the repositories that are planned. */
ct_reach ct_reach_find_offline(ct_session *session, ct_bazel_client bazel, ct_list targets, ct_repository_plan *plan);
/* Adds the lines of a query's answer. Returns one label of each package. */
ct_list ct_reach_add_labels(ct_context *cx, ct_reach *reach, const ct_repo_graph *graph, const char *answer);

#endif
