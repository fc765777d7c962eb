/* What the site's compiler does unasked. The clang inside an editor has other defaults, so it has to be told. */
#ifndef CT_COMPDB_DEFAULTS_H
#define CT_COMPDB_DEFAULTS_H

#include "base/map.h"
#include "plan/call.h"
#include "plan/plan.h"

/* Thousands of calls share a few answers. */
typedef struct {
    ct_context *cx; /* outlives the calls' own */
    ct_map searches, standards;
} ct_defaults;

/* The include directories that it searches in this call. */
ct_search_list ct_default_search(ct_context *cx, ct_defaults *known, ct_plan *plan, const ct_call *call);
/* The -std= flag for the standard that it assumes, or NULL if the call names one or needs none. */
const char *ct_default_standard(ct_context *cx, ct_defaults *known, const ct_plan *plan, const ct_call *call);
/* The -std flag, from what `-dM -E` prints. NULL if it names no standard. */
const char *ct_standard_of_macros(ct_context *cx, const char *macros);

#endif
