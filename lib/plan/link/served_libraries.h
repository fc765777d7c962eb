/* Linking the installed libraries that `site` serves as repositories. */
#ifndef CT_PLAN_LINK_SERVED_LIBRARIES_H
#define CT_PLAN_LINK_SERVED_LIBRARIES_H

#include "plan/call.h"
#include "plan/plan.h"

/* Obeys CT_DIRECTIVE_AS_NEEDED and CT_DIRECTIVE_SERVED. */
ct_call ct_served_libraries_link(ct_context *cx, ct_plan *plan, ct_call call);

#endif
