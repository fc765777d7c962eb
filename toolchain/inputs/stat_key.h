/* What stat says about a file that changes whenever its contents do.
 *
 * Size and mtime are not enough: Nix and conda give every version of a file the same date. No program can set
 * ctime. */
#ifndef CT_INPUTS_STAT_KEY_H
#define CT_INPUTS_STAT_KEY_H

#include <stdint.h>
#include <sys/stat.h>

#include "base/context.h"

typedef struct {
    uint64_t inode, size;
    int64_t mtime, ctime; /* in nanoseconds */
} ct_stat_key;

ct_stat_key ct_stat_key_of(const struct stat *info);
bool ct_stat_key_equal(ct_stat_key a, ct_stat_key b);
const char *ct_stat_key_text(ct_context *cx, ct_stat_key key);

#endif
