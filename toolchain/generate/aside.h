/* Keeping the commands that only look, such as `check` and `compdb`, from changing what a plain `bazel` builds with.
 * An editor runs them with a bare environment, while an rc file or tools/bazel relies on the shell's toolchain. */
#ifndef CT_GENERATE_ASIDE_H
#define CT_GENERATE_ASIDE_H

#include "generate/run.h"

/* `run`, moved to the package aside if the main one exists and was made with other settings. */
ct_run ct_run_only_looking(ct_context *cx, ct_run run);

#endif
