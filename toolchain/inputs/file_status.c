#include "inputs/file_status.h"

#include <time.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

/* Unsigned arithmetic, since archives do hold files dated centuries ahead. */
static int64_t nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

ct_file_status ct_file_status_of(const struct stat *info) {
    return (ct_file_status){info->st_ino, (uint64_t)info->st_size, nanoseconds(info->st_mtim),
                            nanoseconds(info->st_ctim)};
}

bool ct_file_status_equal(ct_file_status a, ct_file_status b) {
    return a.inode == b.inode && a.size == b.size && a.mtime == b.mtime && a.ctime == b.ctime;
}

const char *ct_file_status_text(ct_context *cx, ct_file_status key) {
    return ct_format(cx, "%ju-%ju-%jd-%jd", (uintmax_t)key.inode, (uintmax_t)key.size, (intmax_t)key.mtime,
                     (intmax_t)key.ctime);
}

int64_t ct_time_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return nanoseconds(time);
}
