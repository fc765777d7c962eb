/* This wrapper as nvcc's host compiler. nvcc.h says why it is. */
#ifndef CT_PLAN_GPU_NVCC_PASS_H
#define CT_PLAN_GPU_NVCC_PASS_H

#include "plan/call.h"
#include "plan/headers/include_dirs.h"

/* In the call that runs nvcc: leaves the host flags where the passes will find them. */
void ct_nvcc_pass_prepare(ct_context *cx, ct_plan *plan, ct_nvcc_pass pass, ct_list host_flags);
/* In any call: if nvcc is the caller, adds those flags to `args` and returns an active pass. */
ct_nvcc_pass ct_nvcc_pass_join(ct_context *cx, ct_plan *plan, ct_args *args);
/* After a pass: puts real paths in its output, and adds its headers to the depfile of nvcc's own call. */
void ct_nvcc_pass_finish(ct_context *cx, const ct_call *call, const ct_include_dirs *dirs, ct_list headers);

#endif
