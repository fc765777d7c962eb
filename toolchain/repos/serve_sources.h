/* Planning `repositories.sources`. */
#ifndef CT_REPOS_SERVE_SOURCES_H
#define CT_REPOS_SERVE_SOURCES_H

#include "repos/round.h"

void ct_serve_sources(ct_round *round);
/* A folder as a repository: as it is if `declaration` is NULL. */
const ct_tree *ct_sources_tree(ct_round *round, const char *name, const char *dir, const ct_declaration *declaration);

#endif
