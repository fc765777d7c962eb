/* Which of the things under a root a build can read. In doubt, it can. */
#ifndef CT_WATCH_FILTER_H
#define CT_WATCH_FILTER_H

#include <sys/types.h>

#include "watch/root.h"

#define CT_HWCAPS_DIR "glibc-hwcaps"

/* `path` is absolute. */
bool ct_filter_enters_dir(ct_context *cx, const ct_root *root, const char *path);
bool ct_filter_takes_file(const ct_root *root, const char *name, mode_t mode);

#endif
