/* In a sandbox ccache has no home directory to find its cache and settings from, so variables have to name them. */
#ifndef CT_PROBE_CCACHE_H
#define CT_PROBE_CCACHE_H

#include "probe/prober.h"
#include "probe/toolset.h"

ct_toolset ct_ccache_configure(ct_context *cx, const ct_prober *prober, ct_toolset toolset);

#endif
