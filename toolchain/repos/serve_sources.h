/* Planning `repositories.sources`. */
#ifndef CT_REPOS_SERVE_SOURCES_H
#define CT_REPOS_SERVE_SOURCES_H

#include "repos/round.h"

void ct_serve_sources(ct_round *round);
/* A folder as a repository: as its rule has made it, or else as it is. */
ct_tree ct_sources_tree(ct_round *round, const ct_repo *repo, const char *dir);
/* Whether its folder has to go through its rule before it can serve. */
bool ct_sources_await_rule(const ct_repo *repo);
/* An error if the folder is plainly not what the project pins, or NULL. */
const char *ct_sources_mismatch(ct_context *cx, const ct_planner *planner, const ct_repo *repo, const char *dir);

#endif
