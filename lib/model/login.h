/* The user's HOME and name. Compiler scripts and Python programs may need them, but they must not split a cache, so
 * they are in a file of the package that is no input of any action. A remote worker does not have it. */
#ifndef CT_MODEL_LOGIN_H
#define CT_MODEL_LOGIN_H

#include "base/list.h"

/* HOME, LOGNAME and USER from the shell's `env`. */
ct_list ct_login_variables(ct_context *cx, ct_list env);
void ct_login_save(ct_context *cx, const char *package_dir, ct_list env);
/* `env`, with the saved entries that it lacks. `bin` is a component's. */
ct_list ct_login_restore(ct_context *cx, const char *bin, ct_list env);

#endif
