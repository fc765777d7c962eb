/* Planning `repositories.site`. */
#ifndef CT_REPOS_SERVE_SITE_H
#define CT_REPOS_SERVE_SITE_H

#include "repos/round.h"

/* Those that are installed whole. They go first, since they ask for other repositories in turn. */
void ct_serve_rule_sets(ct_round *round);
void ct_serve_site(ct_round *round);

#endif
