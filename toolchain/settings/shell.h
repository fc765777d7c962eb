/* The search paths and settings of the user's shell, for the programs that genrules, tests and Python run.
 *
 * No list could name them all, so most are known by their values: paths that exist, or flags. Any other text
 * may be a password or differ in each login, and needs env.keep. */
#ifndef CT_SETTINGS_SHELL_H
#define CT_SETTINGS_SHELL_H

#include "inputs/inputs.h"

/* The entries of `env` that genrules and tests get, sorted. */
ct_list ct_shell_variables(ct_context *cx, ct_inputs *inputs, ct_list env);
/* A value for LANG with the shell's encoding, but the same in every language and country. NULL if it is not UTF-8. */
const char *ct_shell_locale(ct_list env);

#endif
