/* The stage of a generation that serves repositories: from a bundle, the site's CUDA, and the plan. */
#ifndef CT_GENERATE_REPOS_STAGE_H
#define CT_GENERATE_REPOS_STAGE_H

#include "generate/staging.h"
#include "repos/listing/reach.h"

typedef struct {
    ct_overrides overrides; /* of every way together */
    ct_repo_config config;
    ct_repository_plan plan;
    bool lacks_rules_python; /* Bazel gets a stand-in for it */

    /* NULL where the settings have no site, sources or absent, and nothing is to be listed. */
    ct_planner *planner;
    const ct_repo_graph *graph;
    const char *graph_id; /* set if it is new, and the package should remember it */
    bool is_in_doubt;     /* one of its files was written while Bazel was being asked */
    ct_session *session;  /* of a listing, whose server is still there */
} ct_served_repositories;

/* With no `repositories` key, nothing is served. */
ct_served_repositories ct_repos_stage(ct_context *cx, const ct_probed *probed);

/* For a listing, once the package is published. See ct_reach_find_offline. */
ct_reach ct_run_reach_offline(ct_context *cx, const ct_run *run, const ct_served_repositories *served,
                              ct_bazel_args args, ct_repository_plan *offline);

#endif
