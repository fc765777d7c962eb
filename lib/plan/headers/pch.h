/* Precompiled headers, which may hold a hidden header that was read long before this call. */
#ifndef CT_PLAN_HEADERS_PCH_H
#define CT_PLAN_HEADERS_PCH_H

#include "plan/call.h"
#include "plan/headers/include_dirs.h"

/* gcc takes a precompiled header only in place of the first file that it includes. This one comes first instead. */
#define CT_PCH_BLOCKER "/dev/null"

/* Whether gcc may find a .gch file for this call. Its depfile would name neither that nor the headers in it. */
bool ct_pch_may_reach_gcc(ct_context *cx, const ct_call *call, const ct_include_dirs *dirs);
/* Whether clang loads one. Its depfile names the headers in it. */
bool ct_pch_is_given_to_clang(ct_context *cx, const ct_call *call);

#endif
