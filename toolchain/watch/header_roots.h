/* All that a compile can read of the site. */
#ifndef CT_WATCH_HEADER_ROOTS_H
#define CT_WATCH_HEADER_ROOTS_H

#include "probe/prober.h"
#include "probe/toolset.h"
#include "watch/root.h"

ct_roots ct_header_roots(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset);

#endif
