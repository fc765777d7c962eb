/* Asking Bazel about a project's repositories.
 *
 * Bazel names one missing repository at a time, and only then reads on. So each round serves what is known so far,
 * and asks again, until the answers call for nothing new. */
#ifndef CT_REPOS_INQUIRY_H
#define CT_REPOS_INQUIRY_H

#include "bazel/client.h"
#include "repos/planner.h"

typedef struct {
    ct_bazel_client bazel;
    const char *scratch; /* the rounds' repositories are written under it */
    const char *package_dir;
} ct_inquiry;

ct_repo_facts ct_inquire(ct_context *cx, const ct_inquiry *inquiry, ct_planner *planner);
/* For when there is no Bazel. Fails if the settings cannot be served without one. */
ct_repo_facts ct_inquiry_guess(ct_context *cx, const ct_planner *planner, ct_list flags);

/* Writes the folders of a plan that was made for the scratch directory. Returns the Bazel that has them. */
ct_bazel_client ct_inquiry_try(ct_context *cx, const ct_inquiry *inquiry, const ct_planner *planner,
                               const ct_repo_facts *facts, const ct_overrides *overrides);

#endif
