#include "inputs/stat_key.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

/* Unsigned arithmetic, since archives do hold files dated centuries ahead. */
static int64_t nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

ct_stat_key ct_stat_key_of(const struct stat *info) {
    return (ct_stat_key){info->st_ino, (uint64_t)info->st_size, nanoseconds(info->st_mtim), nanoseconds(info->st_ctim)};
}

bool ct_stat_key_equal(ct_stat_key a, ct_stat_key b) {
    return a.inode == b.inode && a.size == b.size && a.mtime == b.mtime && a.ctime == b.ctime;
}

const char *ct_stat_key_text(ct_context *cx, ct_stat_key key) {
    return ct_format(cx, "%ju-%ju-%jd-%jd", (uintmax_t)key.inode, (uintmax_t)key.size, (intmax_t)key.mtime,
                     (intmax_t)key.ctime);
}
