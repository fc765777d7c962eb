/* One generation: from the settings, through the stages that pipeline.c lists, to one publish. */
#ifndef CT_GENERATE_PIPELINE_H
#define CT_GENERATE_PIPELINE_H

#include "generate/python_stage.h"
#include "generate/repos_stage.h"

typedef struct {
    ct_bazel_version bazel;
    ct_python_project project;
    ct_site site;
    ct_served_repositories repositories;
    bool wrote;         /* the package was not already so */
    bool has_waited;    /* for another command to stop using the package */
    const char *report; /* what was chosen, and what changed */
    ct_list notes;
    ct_list new_layout_notes; /* see watch/site_keys.h */
} ct_generation;

/* For a command that must know before it generates. */
ct_bazel_version ct_pipeline_bazel_version(ct_context *cx, const ct_run *run);

/* Each of these leaves this process using the package: see package/locks.h. */
ct_generation ct_pipeline_generate(ct_context *cx, const ct_run *run);
/* Generates for a command that has other work: it reports only a change, and on standard error. */
ct_generation ct_pipeline_generate_quietly(ct_context *cx, const ct_run *run);
/* Generates quietly, unless the inputs of the last generation are unchanged. */
void ct_pipeline_refresh(ct_context *cx, const ct_run *run);

#endif
