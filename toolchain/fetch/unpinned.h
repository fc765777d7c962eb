/* What module extensions download with no hash, and read with no record. bundle/extensions.h serves the former. */
#ifndef CT_FETCH_UNPINNED_H
#define CT_FETCH_UNPINNED_H

#include "fetch/harvest.h"

/* Adds what the extensions in use may have read to the harvest's inputs. The project's lockfile has none of a
 * reproducible one's.
 */
void ct_unpinned_add_inputs(ct_context *cx, ct_harvest *harvest);
/* Adds each extension that has such a download to the manifest, and returns the URLs. */
ct_list ct_unpinned_add_extensions(ct_context *cx, ct_harvest *harvest);

#endif
