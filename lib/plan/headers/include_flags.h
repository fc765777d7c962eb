/* The flags that make the compiler search just the ordered directories, or their views. */
#ifndef CT_PLAN_HEADERS_INCLUDE_FLAGS_H
#define CT_PLAN_HEADERS_INCLUDE_FLAGS_H

#include "plan/call.h"
#include "plan/headers/include_dirs.h"

void ct_include_flags_add(ct_context *cx, ct_plan *plan, const ct_call *call, const ct_include_dirs *dirs,
                          ct_added_flags *added);

#endif
