/* Reading all that a build can reach under one root. */
#ifndef CT_WATCH_WALK_H
#define CT_WATCH_WALK_H

#include "watch/file_list.h"
#include "watch/root.h"

#include <time.h>

/* Directories that are left out. */
typedef struct {
    ct_map roots;  /* the absolute paths of those that are walked for themselves */
    ct_map hidden; /* by their names under the root: header families, or what .bazelignore lists */
} ct_skips;

/* What the walks of one run share. */
typedef struct {
    ct_map by_status; /* the nodes of the files that were read, so that one with several names is read once */
    size_t files_read, bytes_read;
    time_t started, last_progress;
} ct_walk_memory;

/* Names are relative to the root, whose own is empty; those of a library's parts elsewhere are absolute.
 * A file is read only if `earlier` has no settled node for it with the same status. */
ct_file_list ct_walk(ct_context *cx, ct_walk_memory *memory, const ct_root *root, const ct_skips *skips,
                     const ct_file_list *earlier);

#endif
