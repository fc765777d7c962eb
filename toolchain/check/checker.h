/* What the parts of `crosstie check` share, and how they report. */
#ifndef CT_CHECK_CHECKER_H
#define CT_CHECK_CHECKER_H

#include "bazel/argv.h"
#include "bazel/flags_in_force.h"
#include "check/verdicts.h"
#include "generate/pipeline.h"

typedef struct {
    const ct_run *run;
    const ct_generation *generation;
    ct_bazel_args args;
    ct_flag_sources flags; /* all that the build would have */
    const char *dir;       /* for what the checks build */
    ct_report report;
    bool is_analysed; /* Bazel has said what the targets would run */
} ct_checker;

/* Adds a finding. Its lines after the first are indented like those of an error. */
void ct_check_report(ct_context *cx, ct_checker *checker, enum ct_verdict verdict, const char *format, ...)
    CT_PRINTF(4, 5);
/* Reports a step as passed if `failure` is NULL, and returns whether it did. */
bool ct_check_step(ct_context *cx, ct_checker *checker, const char *step, const char *failure);

/* The path of a component's program. */
const char *ct_check_program(ct_context *cx, const ct_checker *checker, const char *component, const char *name);

#endif
