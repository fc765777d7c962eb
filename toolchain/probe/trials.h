/* Real compiles and links, planned as the wrapper would plan them, to learn what a toolset can do. */
#ifndef CT_PROBE_TRIALS_H
#define CT_PROBE_TRIALS_H

#include "probe/prober.h"
#include "probe/toolset.h"

ct_toolset ct_trials_run(ct_context *cx, const ct_prober *prober, ct_toolset toolset);

#endif
