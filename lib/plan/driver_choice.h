/* What a call compiles, and so which driver it needs. */
#ifndef CT_PLAN_DRIVER_CHOICE_H
#define CT_PLAN_DRIVER_CHOICE_H

#include "plan/call.h"

ct_call ct_call_classify(ct_context *cx, const ct_compilers *compilers, ct_args args, bool called_as_cxx);

#endif
