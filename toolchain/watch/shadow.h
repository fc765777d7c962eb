/* Whether a new file can be found in the place of one that a build has already used. */
#ifndef CT_WATCH_SHADOW_H
#define CT_WATCH_SHADOW_H

#include "watch/file_list.h"
#include "watch/root.h"

typedef struct {
    ct_map roots;           /* by path */
    ct_map by_name;         /* the old files, by the name that a build asks for them by */
    ct_map by_dir;          /* the old headers */
    ct_roots archives;      /* the roots that are zip files of modules */
    ct_map quoted_includes; /* of each directory's old headers, read when first needed */
} ct_shadow_index;

/* `old_files` have absolute names. */
ct_shadow_index ct_shadow_index_make(ct_context *cx, const ct_roots *roots, const ct_file_list *old_files);
/* The old file that the one at `path` displaces, or NULL. */
const char *ct_shadow_find(ct_context *cx, ct_shadow_index *index, const char *path);
/* Whether a new file may take effect under names other than its own, as Python's .pth and zip files do. */
bool ct_shadow_acts_by_other_names(const ct_shadow_index *index, const char *path);

#endif
