/* What the project says about Python, for one generation.
 *
 * Bazel can be asked only once the package is there, since that may serve the project's repositories. So a generation
 * publishes with Bazel's last answer, then asks, and publishes again if the answer has changed. */
#ifndef CT_CMD_PYTHON_PROJECT_H
#define CT_CMD_PYTHON_PROJECT_H

#include "cmd/run.h"
#include "probe/site.h"
#include "repos/python_rules.h"

typedef struct {
    ct_python_clues clues;
    const char *answer; /* NULL while there is only a guess */
    bool is_open;       /* a build needs an answer that this generation has not got */
} ct_python_question;

ct_python_question ct_python_question_start(ct_context *cx, const ct_run *run, const ct_site *site,
                                            ct_bazel_version bazel);
/* Asks if it is open and the command may start Bazel, and returns whether it did.
 * Fails for a rules_python that is too old. */
bool ct_python_question_ask(ct_context *cx, const ct_run *run, ct_python_question *question, ct_list *notes);
ct_project ct_python_question_project(ct_context *cx, const ct_run *run, const ct_python_question *question);

/* What the above take from Bazel's flags. */
ct_list ct_python_question_flags(ct_context *cx, const ct_run *run);

#endif
