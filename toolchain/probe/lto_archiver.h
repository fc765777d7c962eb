/* An archive of -flto objects has an index only if ar can read them, which takes the compiler's plugin. Without one,
 * links miss every symbol in it. */
#ifndef CT_PROBE_LTO_ARCHIVER_H
#define CT_PROBE_LTO_ARCHIVER_H

#include "probe/prober.h"
#include "probe/toolset.h"

/* Gives ar gcc's plugin, or takes clang's own ar, if that helps. */
ct_toolset ct_archiver_fit_lto(ct_context *cx, const ct_prober *prober, ct_toolset toolset);

#endif
