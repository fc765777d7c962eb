/* Keeping the commands that only look, such as `check` and `compdb`, from changing what a plain `bazel` builds with.
 * An editor runs them with a bare environment, while an rc file or tools/bazel relies on the shell's toolchain. */
#ifndef CT_GENERATE_ASIDE_H
#define CT_GENERATE_ASIDE_H

#include "generate/run.h"

/* What shapes a toolchain beside the shell's variables and our options: the run's purpose, and some of Bazel's flags.
 */
ct_list ct_run_shaping_flags(ct_context *cx, const ct_run *run);
/* Records in the package which settings it was made with. */
void ct_run_save_settings_id(ct_context *cx, const ct_run *run);
/* `run`, moved to the package aside if the main one exists and was made with other settings. */
ct_run ct_run_only_looking(ct_context *cx, ct_run run);

#endif
