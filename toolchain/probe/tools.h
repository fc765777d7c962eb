/* The programs beside the compilers: ar, as, ld and the others of enum ct_tool. */
#ifndef CT_PROBE_TOOLS_H
#define CT_PROBE_TOOLS_H

#include "probe/prober.h"
#include "probe/toolset.h"

ct_toolset ct_tools_choose(ct_context *cx, const ct_prober *prober, ct_toolset toolset);
/* What the user named for one. */
ct_setting ct_tool_setting(ct_context *cx, const ct_prober *prober, ct_scope scope, enum ct_tool tool);

/* Adds all the tools to the fingerprint, and leaves on PATH only the directories that they need. */
ct_toolset ct_tools_narrow_path(ct_context *cx, const ct_prober *prober, ct_toolset toolset);

#endif
