/* The variables that the wrapper restores for the compilers and tools. */
#ifndef CT_PROBE_TOOL_ENV_H
#define CT_PROBE_TOOL_ENV_H

#include "probe/prober.h"
#include "probe/toolset.h"

/* With the whole PATH, which tools.h narrows later. */
ct_toolset ct_tool_env_choose(ct_context *cx, const ct_prober *prober, ct_toolset toolset);

#endif
