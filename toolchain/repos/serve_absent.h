/* Planning `repositories.absent`, for the repositories that nothing else serves. */
#ifndef CT_REPOS_SERVE_ABSENT_H
#define CT_REPOS_SERVE_ABSENT_H

#include "repos/round.h"

void ct_serve_absent(ct_round *round);
/* Whether this Bazel can analyse nothing without it. */
bool ct_is_essential(const ct_planner *planner, const ct_repo *repo);

#endif
