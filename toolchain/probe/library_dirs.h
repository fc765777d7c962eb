/* Where links find the site's libraries, and where the programs that they make find them again. */
#ifndef CT_PROBE_LIBRARY_DIRS_H
#define CT_PROBE_LIBRARY_DIRS_H

#include "probe/prober.h"
#include "probe/toolset.h"

ct_toolset ct_libraries_add_link_dirs(ct_context *cx, const ct_prober *prober, ct_toolset toolset);
/* After the trials, which find the compiler's own libraries. */
ct_toolset ct_libraries_add_run_dirs(ct_context *cx, const ct_prober *prober, ct_toolset toolset);

#endif
