/* A link that chooses its own linker, over the site's. */
#ifndef CT_PLAN_LINK_LINKER_H
#define CT_PLAN_LINK_LINKER_H

#include "plan/call.h"
#include "plan/plan.h"

/* -fuse-ld= and --ld-path=. */
bool ct_arg_names_linker(const ct_arg *arg);

/* Sets `own_linker`. If that one may lack --start-lib, which Bazel gives the site's, it gets archives instead. */
ct_call ct_linker_adapt(ct_context *cx, ct_plan *plan, ct_call call);

#endif
