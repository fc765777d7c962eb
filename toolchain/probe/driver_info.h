/* What each driver is, which machine it builds for, and where it looks for headers. */
#ifndef CT_PROBE_DRIVER_INFO_H
#define CT_PROBE_DRIVER_INFO_H

#include "probe/prober.h"
#include "probe/toolset.h"

ct_toolset ct_drivers_identify(ct_context *cx, const ct_prober *prober, ct_toolset toolset);
/* Only the machine of its C compiler, which is quicker. */
const char *ct_drivers_ask_triple(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset);

#endif
