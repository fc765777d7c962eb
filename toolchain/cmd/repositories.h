/* Combining the ways to serve repositories, for one generation. */
#ifndef CT_CMD_REPOSITORIES_H
#define CT_CMD_REPOSITORIES_H

#include "bazel/argv.h"
#include "cmd/run.h"
#include "probe/site.h"
#include "repos/reach.h"

typedef struct {
    ct_served served; /* by every way together */
    ct_repository_plan plan;
    const char *answers_text; /* for the package to remember, or NULL */

    /* NULL where the settings have no site, sources or absent, and this is no survey. */
    ct_planner *planner;
    const ct_answers *answers;
    ct_inquiry inquiry;
} ct_run_repositories;

/* Adds to the prober's notes, and to the folders that `site` watches. With no `repositories` key, nothing is served. */
ct_run_repositories ct_run_serve_repositories(ct_context *cx, const ct_run *run, const ct_prober *prober, ct_site *site,
                                              ct_bazel_version bazel);
/* Whether Bazel gets a stand-in for that repository. In a survey it does for any that would be downloaded. */
bool ct_run_is_absent(ct_context *cx, const ct_run_repositories *repositories, const char *name);
/* What the targets reach, once the package is published. In a survey this also makes the `trial` plan. */
ct_reach ct_run_reach(ct_context *cx, const ct_run *run, const ct_run_repositories *repositories, ct_bazel_args args,
                      ct_repository_plan *trial);
/* Those of the run's flags that decide what is served. None without a `repositories` key. */
ct_list ct_run_repository_flags(ct_context *cx, const ct_run *run);

#endif
