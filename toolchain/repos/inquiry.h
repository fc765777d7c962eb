/* Asking Bazel about a project's repositories.
 *
 * Bazel names one missing repository at a time, and only then reads on. So each round serves what is known so far,
 * and asks again, until the answers call for nothing new. */
#ifndef CT_REPOS_INQUIRY_H
#define CT_REPOS_INQUIRY_H

#include "base/process.h"
#include "bazel/flags_in_force.h"
#include "repos/planner.h"

typedef struct {
    ct_list bazel; /* the program, and its startup options */
    ct_list flags; /* from ct_inquiry_flags, and those of any bundle */
    ct_list env;
    const char *scratch; /* the rounds' repositories are written under it */
    const char *package_dir;
    bool explores;       /* see planner.h */
    bool shows_progress; /* on standard error */
} ct_inquiry;

/* Those of a build's flags that bear on its repositories. Every command takes them. */
ct_list ct_inquiry_flags(ct_context *cx, ct_flag_sources sources);
ct_answers ct_inquire(ct_context *cx, const ct_inquiry *inquiry, ct_planner *planner);
/* For when there is no Bazel. Fails if the settings cannot be served without one. */
ct_answers ct_inquiry_guess(ct_context *cx, const ct_planner *planner, ct_list flags);

/* Writes folders that were made for the scratch directory. */
void ct_inquiry_write(ct_context *cx, const ct_inquiry *inquiry, const ct_served *served);
/* That for a plan. Returns the flags that try it. */
ct_list ct_inquiry_prepare(ct_context *cx, const ct_inquiry *inquiry, const ct_planner *planner,
                           const ct_answers *answers, const ct_served *served);
/* Runs `bazel COMMAND FLAGS... ARGS...`, with what it is `doing` as the line of progress. */
bool ct_inquiry_run(ct_context *cx, const ct_inquiry *inquiry, const char *command, ct_list args, const char *doing,
                    ct_process *process);

#endif
