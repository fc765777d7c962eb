/* `crosstie check`. Read steps.c first: it calls the other files of this folder in turn. */
#ifndef CT_CHECK_STEPS_H
#define CT_CHECK_STEPS_H

#include "check/checker.h"

/* Prints each finding as it comes, unless the report is to be JSON. */
ct_report ct_check_all(ct_context *cx, const ct_run *run, const ct_generation *generation, ct_bazel_args args);

#endif
