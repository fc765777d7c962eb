/* Whether the targets' actions would really run our toolchain, from Bazel's own analysis. */
#ifndef CT_CHECK_TOOLCHAIN_IN_USE_H
#define CT_CHECK_TOOLCHAIN_IN_USE_H

#include "check/checker.h"

/* Returns whether the targets need Python. */
bool ct_check_actions(ct_context *cx, ct_checker *checker);

#endif
