/* Running Bazel for the user: with our terminal, our signals and, in the end, our exit status. */
#ifndef CT_CLI_FOREGROUND_H
#define CT_CLI_FOREGROUND_H

#include "base/list.h"

/* Returns its wait status. If this process is killed, so is Bazel's client, which cancels the build. */
int ct_foreground_run(ct_context *cx, ct_list command, ct_list env);
/* Dies by the signal that ended it, or else returns its exit status. */
int ct_foreground_end_alike(ct_context *cx, int wait_status);

#endif
