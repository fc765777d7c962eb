/* conda-forge's bin/bazel is a script that passes its arguments on unquoted: it splits them at spaces, and drops
 * empty ones. Recipes may count on that, but the commands that we compose cannot. */
#ifndef CT_BAZEL_CONDA_LAUNCHER_H
#define CT_BAZEL_CONDA_LAUNCHER_H

#include "base/list.h"

/* If `command` starts with that script: what the script means to run, for the same server. Otherwise `command`. */
ct_list ct_bazel_past_conda(ct_context *cx, ct_list command);

#endif
