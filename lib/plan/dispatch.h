/* From a tool's name, arguments and environment to its plan. */
#ifndef CT_PLAN_DISPATCH_H
#define CT_PLAN_DISPATCH_H

#include "plan/plan.h"

/* Fills in a plan whose `entry` is set. */
void ct_plan_make(ct_context *cx, ct_plan *plan, ct_list args, ct_list env);
/* Whether anything is left to do once the command has ended. If not, a wrapper can exec it. */
bool ct_plan_needs_finishing(const ct_plan *plan);
/* For a command that has exited. Fails if it read a hidden header or would load the wrong library, or if nvcc refused
 * the host compiler. */
void ct_plan_finish(ct_context *cx, ct_plan *plan, bool succeeded);

#endif
