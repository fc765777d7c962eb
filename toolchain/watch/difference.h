/* How a group's files differ from those that the workspace last saw. */
#ifndef CT_WATCH_DIFFERENCE_H
#define CT_WATCH_DIFFERENCE_H

#include "watch/file_list.h"
#include "watch/root.h"

typedef struct {
    const char *change; /* like "/sw/include/a.h has changed"; NULL if old results still hold */
    size_t change_count;
    const char *edited, *removed, *added; /* the first file of each kind, or NULL */
} ct_difference;

/* Both snapshots have absolute names. */
ct_difference ct_difference_find(ct_context *cx, const ct_roots *roots, const ct_file_list *before,
                                 const ct_file_list *after);

#endif
