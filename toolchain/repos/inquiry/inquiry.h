/* Asking Bazel about a project's repositories: first the modules, and then all others.
 *
 * WORKSPACE names one missing repository at a time, and only then reads on. So each round serves what is known so far,
 * and asks again, until the answers call for nothing new. */
#ifndef CT_REPOS_INQUIRY_INQUIRY_H
#define CT_REPOS_INQUIRY_INQUIRY_H

#include "repos/inquiry/session.h"

/* The session has the graph, and a listing goes on with it. */
ct_session *ct_inquire(ct_context *cx, const ct_inquiry *inquiry, ct_planner *planner);
/* For when there is no Bazel: only what the project declares in plain calls, which is enough for `site`. Fails if the
 * settings need more. */
ct_repo_graph *ct_inquiry_guess(ct_context *cx, const ct_planner *planner, ct_list flags);

#endif
