/* Where the compiler looks for headers by itself, in this call. */
#ifndef CT_PLAN_HEADERS_OWN_SEARCH_H
#define CT_PLAN_HEADERS_OWN_SEARCH_H

#include "plan/call.h"
#include "plan/plan.h"

/* Whether the list that generation recorded is still right. It is for nearly every call. */
bool ct_own_search_is_recorded(ct_context *cx, ct_plan *plan, const ct_call *call);
/* Runs the compiler with those of the call's flags that may change the list. */
ct_search_list ct_own_search_ask(ct_context *cx, const ct_plan *plan, const ct_call *call);

#endif
