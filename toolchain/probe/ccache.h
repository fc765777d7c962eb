/* The cache that ccache, or zig, writes to. Variables name it and its settings, and the sandbox is opened for it. */
#ifndef CT_PROBE_CCACHE_H
#define CT_PROBE_CCACHE_H

#include "probe/prober.h"
#include "probe/toolset.h"

ct_toolset ct_ccache_configure(ct_context *cx, const ct_prober *prober, ct_toolset toolset);

#endif
