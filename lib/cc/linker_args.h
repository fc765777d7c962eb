/* The arguments that a compiler's flags pass on to the linker. */
#ifndef CT_CC_LINKER_ARGS_H
#define CT_CC_LINKER_ARGS_H

#include "cc/args.h"

/* The linker's arguments in -Wl, -Xlinker or -rpath; none for any other flag. */
ct_list ct_linker_args_of(ct_context *cx, const ct_arg *arg);
/* Whether the linker's next argument is a directory. */
bool ct_linker_arg_takes_dir(const char *arg);
/* Whether its place among the libraries matters. */
bool ct_linker_arg_is_positional(const char *arg);
/* Whether -lNAME is a library of the C or C++ runtime. Those belong to the compiler, whichever folder has them. */
bool ct_is_runtime_library(const char *name);
/* Adds the compiler's flags that give the linker an option with a directory. */
void ct_linker_add_dir_option(ct_context *cx, ct_list *flags, const char *option, const char *dir);

#endif
