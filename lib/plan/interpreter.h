/* The plan for the interpreter. The shim runs several times in one chain of processes, so each change to
 * the environment leaves an environment that already has it as it is. */
#ifndef CT_PLAN_INTERPRETER_H
#define CT_PLAN_INTERPRETER_H

#include "plan/plan.h"

void ct_python_plan(ct_context *cx, ct_plan *plan, ct_list args);

#endif
