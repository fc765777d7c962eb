/* Under layering_check every header must belong to a module, and Bazel lets each target use the one named
 * "crosstool". Filling it here, by directory, keeps it true for views and for headers installed later. */
#ifndef CT_PLAN_HEADERS_LAYERING_H
#define CT_PLAN_HEADERS_LAYERING_H

#include "plan/call.h"
#include "plan/headers/include_dirs.h"

/* Returns the module map's path, or NULL if the call has no layering check. */
const char *ct_layering_add_module_map(ct_context *cx, ct_plan *plan, const ct_call *call, const ct_include_dirs *dirs,
                                       ct_added_flags *added);

#endif
