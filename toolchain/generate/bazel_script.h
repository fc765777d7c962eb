/* The package's bin/bazel. It repeats a run's options and variables, which its caller's environment may have lost. */
#ifndef CT_GENERATE_BAZEL_SCRIPT_H
#define CT_GENERATE_BAZEL_SCRIPT_H

#include "generate/run.h"

/* The script that this run publishes. A command that only looks keeps the one that is there, so that a `compdb` from
 * an editor's bare environment does not change what plain `bazel` builds with. */
const char *ct_bazel_script(ct_context *cx, const ct_run *run);
/* Whether that script is another shell's, and not this run's own. */
bool ct_bazel_script_is_foreign(ct_context *cx, const ct_run *run);

#endif
