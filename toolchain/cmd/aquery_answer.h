/* What `check` and `compdb` share in asking Bazel about actions. */
#ifndef CT_CMD_AQUERY_ANSWER_H
#define CT_CMD_AQUERY_ANSWER_H

#include <stdio.h>

#include "base/process.h"
#include "settings/workspace.h"

/* aquery prints nothing for targets with no action of the kind asked for. This adds one of ours that always
 * has such an action, so that an empty answer means a failure. */
ct_list ct_targets_with_canary(ct_context *cx, const ct_workspace *workspace, ct_list targets);
/* The output of a process that was waited for, from its start. The clean-ups close it. */
FILE *ct_answer_open(ct_context *cx, const ct_process *bazel);

#endif
