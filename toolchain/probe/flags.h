/* The site's flags and prefixes, sorted into what goes before the project's flags and what goes after. */
#ifndef CT_PROBE_FLAGS_H
#define CT_PROBE_FLAGS_H

#include "probe/prober.h"
#include "probe/toolset.h"

ct_toolset ct_flags_choose(ct_context *cx, const ct_prober *prober, ct_toolset toolset);
/* Links get CXXFLAGS and not CFLAGS. This gives them the modes, such as -fopenmp, that only CFLAGS has. It needs to
 * know the drivers' kinds. */
ct_toolset ct_flags_link_c_objects(ct_context *cx, ct_toolset toolset);

#endif
