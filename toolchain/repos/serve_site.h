/* Planning `repositories.site`. */
#ifndef CT_REPOS_SERVE_SITE_H
#define CT_REPOS_SERVE_SITE_H

#include "repos/round.h"

/* Those that are installed whole. They go first, since they ask for other repositories in turn. */
void ct_serve_rule_sets(ct_round *round);
void ct_serve_site(ct_round *round);
/* The first library that the settings might serve it with, or NULL. */
const ct_library *ct_site_candidate(ct_context *cx, const ct_planner *planner, const ct_repo *repo);

#endif
