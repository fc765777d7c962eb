/* One generation: from the settings, through the probes, to a published package. */
#ifndef CT_CMD_PIPELINE_H
#define CT_CMD_PIPELINE_H

#include "bazel/project.h"
#include "bazel/version.h"
#include "cmd/repositories.h"
#include "probe/site.h"

typedef struct {
    ct_bazel_version bazel;
    ct_project project;
    ct_site site;
    ct_run_repositories repositories;
    bool wrote;         /* the package was not already so */
    const char *report; /* what was chosen, and what changed */
    ct_list notes;
    ct_list new_layout_notes; /* see watch/site_keys.h */
} ct_generation;

ct_generation ct_pipeline_generate(ct_context *cx, const ct_run *run);
/* The same for a command that has other work: it reports only a change, and on standard error. */
ct_generation ct_pipeline_generate_quietly(ct_context *cx, const ct_run *run);
/* That, unless nothing has changed since the last generation. */
void ct_pipeline_refresh(ct_context *cx, const ct_run *run);

#endif
