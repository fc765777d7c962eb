#include "model/stamp.h"

#include <errno.h>
#include <sys/stat.h>
#include <zlib.h>

#include "base/file.h"
#include "base/path.h"

enum { SMALL_FILE = 64 * 1024 };

/* Spelled by hand, as every action does this: printf's code alone would be several page faults. */
static const char *digits(ct_context *cx, uintmax_t number, unsigned base, size_t at_least) {
    char text[24], *end = text + sizeof text, *start = end;
    for (; number || (size_t)(end - start) < at_least; number /= base) {
        *--start = "0123456789abcdef"[number % base];
    }
    return ct_copy(cx, start, (size_t)(end - start));
}

/* NULL, with errno set, if the file cannot be read. */
static const char *read_stamp(ct_context *cx, const char *path) {
    struct stat info;
    ct_buffer bytes;
    if (stat(path, &info) != 0) {
        return NULL;
    }
    if (info.st_size > SMALL_FILE) {
        return digits(cx, (uintmax_t)info.st_size, 10, 1);
    }
    if (!ct_file_read(cx, path, SMALL_FILE, &bytes)) {
        return NULL;
    }
    uLong sum = crc32(0, (const Bytef *)bytes.data, (uInt)bytes.length);
    return CT_CONCAT(cx, digits(cx, bytes.length, 10, 1), "-", digits(cx, sum, 16, 8));
}

ct_stamp ct_stamp_file(ct_context *cx, const char *path) {
    ct_stamp stamp = {.path = path, .stamp = read_stamp(cx, path)};
    if (!stamp.stamp) {
        ct_fail(cx, CT_FAILED, "cannot read %s\n  %s\n  make it readable: a change to it could not be noticed", path,
                strerror(errno));
    }
    return stamp;
}

void ct_stamps_verify(ct_context *cx, ct_stamps stamps, const char *what) {
    CT_EACH_ITEM(ct_stamp, recorded, stamps) {
        const char *now = read_stamp(cx, recorded->path);
        if (!ct_equal(now, recorded->stamp)) {
            ct_fail(cx, CT_FAILED,
                    "the %s %s %s\n  the toolchain was generated before that, or on another machine\n"
                    "  run `crosstie generate` again, or install the same one here",
                    what, recorded->path, ct_path_exists(recorded->path) ? "has changed" : "is gone");
        }
    }
}

bool ct_stamps_have(ct_context *cx, ct_stamps stamps, const char *path) {
    CT_EACH_ITEM(ct_stamp, stamp, stamps) {
        if (ct_path_same(cx, stamp->path, path)) {
            return true;
        }
    }
    return false;
}
