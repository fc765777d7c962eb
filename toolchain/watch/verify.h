/* Whether a root is as its snapshot says. This runs before every build, so it only calls stat, once for each node,
 * and does that on several cores. */
#ifndef CT_WATCH_VERIFY_H
#define CT_WATCH_VERIFY_H

#include "watch/root.h"
#include "watch/snapshot.h"

bool ct_snapshot_is_current(const ct_root *root, const ct_snapshot *snapshot);

#endif
