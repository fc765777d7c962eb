/* The order of include directories: the workspace's, then the site's, then the compiler's own. */
#ifndef CT_PLAN_HEADERS_ORDER_H
#define CT_PLAN_HEADERS_ORDER_H

#include "plan/call.h"
#include "plan/headers/include_dirs.h"

ct_include_dirs ct_order_include_dirs(ct_context *cx, ct_plan *plan, const ct_call *call);
/* Turns -F of a host directory into -iframework, which follows the workspace's headers. A link needs the -F. */
void ct_order_frameworks(ct_context *cx, ct_call *call);

#endif
