/* The package's bin/bazel. It repeats a run's options and variables, which its caller's environment may have lost. */
#ifndef CT_GENERATE_BAZEL_SCRIPT_H
#define CT_GENERATE_BAZEL_SCRIPT_H

#include "generate/run.h"

const char *ct_bazel_script(ct_context *cx, const ct_run *run);

#endif
