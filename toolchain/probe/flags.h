/* The site's flags and prefixes, sorted into what goes before the project's flags and what goes after. */
#ifndef CT_PROBE_FLAGS_H
#define CT_PROBE_FLAGS_H

#include "probe/prober.h"
#include "probe/toolset.h"

ct_toolset ct_flags_choose(ct_context *cx, const ct_prober *prober, ct_toolset toolset);

#endif
