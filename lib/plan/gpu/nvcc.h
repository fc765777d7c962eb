/* Compiling with nvcc.
 *
 * nvcc passes host flags through a shell, and splits them at commas. So it gets none: they wait in a file,
 * and nvcc's host compiler is this wrapper again, which adds them to each pass. Each pass thereby gets the
 * order, hiding and audit of any other compile, and adds the headers that it read to the depfile. */
#ifndef CT_PLAN_GPU_NVCC_H
#define CT_PLAN_GPU_NVCC_H

#include "plan/call.h"
#include "plan/plan.h"

void ct_nvcc_plan(ct_context *cx, ct_plan *plan, const ct_call *call);
/* Fails with a clearer message if nvcc failed because it refuses the host compiler. */
void ct_nvcc_explain_failure(ct_context *cx, ct_plan *plan);

#endif
