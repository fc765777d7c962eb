/* What a group's roots hold now. A stat cache spares reading the files that are unchanged. */
#ifndef CT_WATCH_SCAN_H
#define CT_WATCH_SCAN_H

#include "watch/walk.h"

typedef struct {
    const char *cache_dir; /* NULL for none */
    ct_walk_memory *memory;
    ct_map snapshots; /* of this run, by the name of their cache file */
    ct_map known;     /* optional: an earlier scanner's, which then serve in place of those files */
} ct_scanner;

typedef struct {
    const ct_roots *roots;
    const ct_file_list **snapshots; /* one for each root */
    ct_list links;                  /* for each root, the statuses of the symlinks on the way to it */
    const char *layout;             /* an id of which roots there are, whatever they hold */
    ct_digest digest;               /* of that, and of the name and contents of every file */
} ct_scan;

ct_scanner ct_scanner_open(ct_context *cx, const char *cache_dir);
ct_scan ct_scan_group(ct_context *cx, ct_scanner *scanner, const ct_roots *roots);
/* Ends the progress line, and removes cache files that have long been out of use. */
void ct_scanner_close(ct_context *cx, ct_scanner *scanner);

/* All the files of a scan by their absolute paths, with their digests and nothing of this machine. */
ct_file_list ct_scan_files(ct_context *cx, const ct_scan *scan);

#endif
