/* Which of the user's variables matter, beside those that are settings. Nothing else is recorded.
 *
 * In a list of patterns the first that matches a name decides, and one that starts with ! leaves it out. */
#ifndef CT_SETTINGS_VARIABLES_H
#define CT_SETTINGS_VARIABLES_H

#include "base/list.h"

ct_list ct_variables_for_compilers(void);
ct_list ct_variables_for_python(void);

/* The entries of `env` that `patterns` select. One that is not known to be harmless needs its full name. */
ct_list ct_variables_matching(ct_context *cx, ct_list env, ct_list patterns);
/* The variables that a pattern matches, and that were left out since they may hold a secret. */
ct_list ct_variables_withheld(ct_context *cx, ct_list env, ct_list patterns);

#endif
