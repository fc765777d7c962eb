/* All that a link can read of the site, and that the programs which it makes load. */
#ifndef CT_WATCH_LIBRARY_ROOTS_H
#define CT_WATCH_LIBRARY_ROOTS_H

#include "probe/prober.h"
#include "probe/toolset.h"
#include "watch/root.h"

ct_roots ct_library_roots(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset);

#endif
