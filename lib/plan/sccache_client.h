/* sccache's client starts a server if none listens. One that an action starts lives in that action's sandbox, and
 * there fails the compiles of all other actions. So an action uses sccache only if it can reach a server. */
#ifndef CT_PLAN_SCCACHE_CLIENT_H
#define CT_PLAN_SCCACHE_CLIENT_H

#include "plan/plan.h"

/* Whether a server listens where the variables of `env` say. */
bool ct_sccache_listens(ct_list env);
/* The plan's compilers, without sccache if they have it and it has no server. */
const ct_compilers *ct_sccache_bypass(ct_context *cx, ct_plan *plan);

#endif
