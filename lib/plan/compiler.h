/* The plan for `cc` and `c++`. Read compiler.c first: it calls the other files of this directory in turn. */
#ifndef CT_PLAN_COMPILER_H
#define CT_PLAN_COMPILER_H

#include "plan/plan.h"

void ct_compiler_plan(ct_context *cx, ct_plan *plan, ct_list args);

#endif
