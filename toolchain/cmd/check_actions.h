/* Whether the targets' actions would really run our toolchain, from Bazel's own analysis. */
#ifndef CT_CMD_CHECK_ACTIONS_H
#define CT_CMD_CHECK_ACTIONS_H

#include "cmd/checker.h"

/* Returns whether the targets need Python. */
bool ct_check_actions(ct_context *cx, ct_checker *checker);

#endif
