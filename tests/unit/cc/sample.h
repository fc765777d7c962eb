/* A shared library that needs liba.so, with the RUNPATH $ORIGIN:/site. */
#ifndef UNIT_CC_SAMPLE_H
#define UNIT_CC_SAMPLE_H

#include "unit.h"

#include <fcntl.h>

#include "base/file.h"

enum { ELF_SIZE = 320 };

/* The header, two segments, the dynamic entries, and their strings. The file is loaded at 0x1000. */
static inline void put_elf(const char *path, size_t length) {
    uint64_t fields[ELF_SIZE / 8] = {
        [4] = 64, [7] = 2,                             /* where the segments are, and how many */
        [8] = 1,  [10] = 0x1000, [12] = sizeof fields, /* PT_LOAD */
        [15] = 2, [16] = 176,    [19] = 64,            /* PT_DYNAMIC */
        [22] = 1, [23] = 0,      [24] = 29,
        [25] = 8, [26] = 5,      [27] = 0x1000 + 240, /* NEEDED, RUNPATH, STRTAB */
    };
    static const char magic[] = "\177ELF\2\1", strings[] = "liba.so\0$ORIGIN:/site";
    memcpy(fields, magic, sizeof magic);
    memcpy(fields + 30, strings, sizeof strings);
    ct_file_write(cx, path, (const char *)fields, length, O_TRUNC, 0666);
}

#endif
