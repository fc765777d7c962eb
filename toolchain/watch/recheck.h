/* Whether a root is as its snapshot says. This runs before every build, so it only calls stat, once for each node,
 * and does that on several cores. */
#ifndef CT_WATCH_RECHECK_H
#define CT_WATCH_RECHECK_H

#include "watch/file_list.h"
#include "watch/root.h"

bool ct_file_list_is_current(const ct_root *root, const ct_file_list *snapshot);

#endif
