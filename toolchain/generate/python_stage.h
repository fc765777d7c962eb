/* The stage of a generation that learns what the project says about Python. */
#ifndef CT_GENERATE_PYTHON_STAGE_H
#define CT_GENERATE_PYTHON_STAGE_H

#include "generate/repos_stage.h"
#include "python/pins.h"

typedef struct {
    ct_python_project project;
    const char *answer; /* Bazel's, for the package to remember; NULL if it gave no new one */
    bool is_unanswered; /* a build needs an answer that this generation has not got */
} ct_python_facts;

/* Asks Bazel if that can matter, and the command may start it. Fails for a rules_python that is too old. */
ct_python_facts ct_python_stage(ct_context *cx, const ct_probed *probed, const ct_served_repositories *served);
void ct_python_facts_save(ct_context *cx, const char *package_dir, const ct_python_facts *facts);

/* The flags of rc files that choose the version, which the stage depends on. */
ct_list ct_python_version_flags(ct_context *cx, const ct_run *run);

#endif
