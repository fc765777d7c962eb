/* How a group's files differ from what they were. */
#ifndef CT_WATCH_DIFFERENCE_H
#define CT_WATCH_DIFFERENCE_H

#include "watch/scan.h"

typedef struct {
    const char *edited, *removed, *added; /* the first file of each kind, or NULL */
    size_t count;
} ct_difference;

/* Compares contents. Both lists have absolute names. */
ct_difference ct_difference_find(ct_context *cx, const ct_file_list *before, const ct_file_list *after);

/* Paths that were written between two scans of the same roots, even if they were then put back. Each may be NULL. */
typedef struct {
    const char *first;
    const char *nearby; /* where everyday work writes too, so that it is likely to be nothing that a build reads */
} ct_writes;

ct_writes ct_difference_writes(ct_context *cx, const ct_scan *before, const ct_scan *after, enum ct_group group);
/* Ids that all change with each such write, for when only one of the scans is at hand. One outlives the loss of the
 * stat cache, and one a new hard link. `with_dirs` adds the files that came and went, at the price of those that do not
 * count, such as a hidden family's. */
ct_list ct_difference_stamps(ct_context *cx, const ct_scan *scan, bool with_dirs);

#endif
