/* sccache's server runs the compilers. It has to live outside any sandbox, and to have the user's own variables, which
 * hold the credentials of a remote cache. So crosstie starts it, before a probe or an action could. */
#ifndef CT_PROBE_SCCACHE_SERVER_H
#define CT_PROBE_SCCACHE_SERVER_H

#include "probe/prober.h"
#include "probe/toolset.h"

/* For a toolset that has run nothing yet. */
ct_toolset ct_sccache_configure(ct_context *cx, const ct_prober *prober, ct_toolset toolset);
/* The program, or NULL if these compilers do not use it. */
const char *ct_sccache_of(const ct_compilers *compilers);
/* Starts their server, unless they have none or it runs. `env` is the user's. Adds a note if it cannot. */
void ct_sccache_start(ct_context *cx, const ct_compilers *compilers, ct_list env);

#endif
