/* What stat says about a file that changes whenever its contents do.
 *
 * Size and mtime are not enough: Nix and conda give every version of a file the same date. No program can set
 * ctime. */
#ifndef CT_INPUTS_FILE_STATUS_H
#define CT_INPUTS_FILE_STATUS_H

#include <stdint.h>
#include <sys/stat.h>

#include "base/context.h"

typedef struct {
    uint64_t inode, size;
    int64_t mtime, ctime; /* in nanoseconds */
} ct_file_status;

ct_file_status ct_file_status_of(const struct stat *info);
bool ct_file_status_equal(ct_file_status a, ct_file_status b);
const char *ct_file_status_text(ct_context *cx, ct_file_status key);
/* As a status has its times. */
int64_t ct_time_now(void);

#endif
