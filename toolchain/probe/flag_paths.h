/* The paths in a site's flag. A relative one means the user's current directory, and actions run elsewhere. */
#ifndef CT_PROBE_FLAG_PATHS_H
#define CT_PROBE_FLAG_PATHS_H

#include "cc/args.h"
#include "probe/prober.h"

/* `arg` with its paths made absolute. `linker_option` holds the linker's last argument from one call to the next, and
 * starts as "". */
ct_arg ct_flag_anchor(ct_context *cx, const ct_prober *prober, ct_origin origin, const ct_arg *arg,
                      const char **linker_option);

#endif
