/* Which compiler a GPU source gets, and the flags of TensorFlow's protocol in that compiler's spelling. */
#ifndef CT_PLAN_GPU_GPU_H
#define CT_PLAN_GPU_GPU_H

#include "plan/call.h"
#include "plan/plan.h"

/* Sets `runs_nvcc`, or else the driver. Fails if the site has no compiler for the source. */
ct_call ct_gpu_adapt(ct_context *cx, ct_plan *plan, ct_call call);

#endif
