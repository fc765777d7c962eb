/* Combining the ways to serve repositories, for one generation. */
#ifndef CT_CMD_REPOSITORIES_H
#define CT_CMD_REPOSITORIES_H

#include "cmd/pipeline.h"
#include "repos/served.h"

/* Adds to the generation's notes. With no `repositories` key, nothing is served. */
ct_served ct_run_serve_repositories(ct_context *cx, const ct_run *run, ct_generation *generation);

#endif
