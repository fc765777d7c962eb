/* Finding the variables that make a command behave differently in the user's shell than in an action. */
#ifndef CT_PROBE_ENV_BISECT_H
#define CT_PROBE_ENV_BISECT_H

#include "base/process.h"
#include "probe/prober.h"

#define CT_KEEP_CURE "keep that with --keep-env, or in env.keep in crosstie.yaml"

/* The variables of `shell_env` that `command` needs beside `env` to print what it does in the shell, as "A and B".
 * NULL if it needs none. */
const char *ct_missing_variables(ct_context *cx, ct_list shell_env, ct_list command, ct_list env);
/* The variables that a compiler's call misses. The search paths and flags among them join the prober's `needed`. */
const char *ct_compiler_misses(ct_context *cx, const ct_prober *prober, const ct_process *compiler);

#endif
