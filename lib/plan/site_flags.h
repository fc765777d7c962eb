/* The site's flags, put among a call's own. */
#ifndef CT_PLAN_SITE_FLAGS_H
#define CT_PLAN_SITE_FLAGS_H

#include "plan/call.h"
#include "plan/plan.h"

/* The call with the site's flags at Bazel's directive, or else first, and with all directives carried out. */
ct_call ct_site_flags_add(ct_context *cx, ct_plan *plan, ct_call call);
/* What follows all else in a link: the site's search paths and libraries. */
ct_list ct_site_flags_link_last(ct_context *cx, ct_plan *plan, const ct_call *call);

#endif
