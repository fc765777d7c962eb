/* hipcc pastes its arguments into a shell command, and takes some for archives to unpack. So it gets only
 * those that it acts on; the others go in a file that it hands to clang unread, after its own flags. */
#ifndef CT_PLAN_GPU_HIPCC_H
#define CT_PLAN_GPU_HIPCC_H

#include "plan/plan.h"

void ct_hipcc_plan(ct_context *cx, ct_plan *plan, ct_list args);

#endif
