/* The compilers, options and interpreters that the project's flags ask for, and that our toolchain displaces. */
#ifndef CT_CHECK_DISPLACED_H
#define CT_CHECK_DISPLACED_H

#include "check/checker.h"

void ct_check_displaced(ct_context *cx, ct_checker *checker);

#endif
