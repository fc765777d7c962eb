/* The compilers, options and interpreters that the project's flags ask for, and that our toolchain displaces. */
#ifndef CT_CMD_CHECK_FLAGS_H
#define CT_CMD_CHECK_FLAGS_H

#include "cmd/checker.h"

void ct_check_displaced(ct_context *cx, ct_checker *checker);

#endif
