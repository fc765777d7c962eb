/* One setting's flags, filtered by `drop` and made independent of the current directory. */
#ifndef CT_PROBE_CLEAN_FLAGS_H
#define CT_PROBE_CLEAN_FLAGS_H

#include "cc/args.h"
#include "probe/prober.h"

/* `drop` applies only to flags from the environment: those in the file were written on purpose. */
ct_args ct_flags_clean(ct_context *cx, const ct_prober *prober, ct_setting flags, ct_list drop);

#endif
