/* Planning `repositories.site`. */
#ifndef CT_REPOS_SERVE_SITE_H
#define CT_REPOS_SERVE_SITE_H

#include "repos/round.h"

void ct_serve_site(ct_round *round);

#endif
