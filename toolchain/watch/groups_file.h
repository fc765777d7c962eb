/* A generation's record of what it watches, so that `crosstie bazel` can look again without probing. */
#ifndef CT_WATCH_GROUPS_FILE_H
#define CT_WATCH_GROUPS_FILE_H

#include "watch/root.h"

#define CT_GROUPS_FILE "watched"

typedef struct {
    ct_groups groups;
    const char *keys[CT_GROUP_COUNT]; /* NULL for a group with no roots */
    ct_list flags;                    /* for `bazel build`: see key_flags.h */
} ct_groups_file;

const char *ct_groups_file_text(ct_context *cx, const ct_groups_file *file);
/* False if it is missing or damaged. */
bool ct_groups_file_read(ct_context *cx, const char *path, ct_groups_file *file);

#endif
