#include "unit.h"

#include <fcntl.h>

#include "base/file.h"
#include "cc/elf.h"

/* The header, two segments, the dynamic entries, and their strings. The file is loaded at 0x1000. */
static void write_sample(size_t length) {
    uint64_t words[40] = {
        [4] = 64, [7] = 2,                            /* where the segments are, and how many */
        [8] = 1,  [10] = 0x1000, [12] = sizeof words, /* PT_LOAD */
        [15] = 2, [16] = 176,    [19] = 64,           /* PT_DYNAMIC */
        [22] = 1, [23] = 0,      [24] = 29,
        [25] = 8, [26] = 5,      [27] = 0x1000 + 240, /* NEEDED, RUNPATH, STRTAB */
    };
    static const char magic[] = "\177ELF\2\1", strings[] = "liba.so\0$ORIGIN:/site";
    memcpy(words, magic, sizeof magic);
    memcpy(words + 30, strings, sizeof strings);
    ct_file_write(cx, "sample", (const char *)words, length, O_TRUNC, 0666);
}

TEST(a_runpath_is_read_and_becomes_an_rpath) {
    ct_elf_dynamic dynamic;
    write_sample(320);
    ASSERT(ct_elf_read_dynamic(cx, "sample", &dynamic));
    ASSERT_LIST(dynamic.needed, "liba.so");
    ASSERT_INT(dynamic.runpath_at, 192);
    ct_elf_make_rpath(cx, "sample", &dynamic);
    ASSERT(ct_elf_read_dynamic(cx, "sample", &dynamic));
    ASSERT_LIST(dynamic.search, "$ORIGIN|/site");
    ASSERT_INT(dynamic.runpath_at, 0);
}

TEST(a_file_that_is_cut_short_or_no_elf_is_passed_over) {
    ct_elf_dynamic dynamic;
    for (size_t length = 0; length < 240; length += 8) {
        write_sample(length);
        ASSERT(!ct_elf_read_dynamic(cx, "sample", &dynamic));
    }
    ASSERT(!ct_elf_read_dynamic(cx, "/dev/null", &dynamic));
    ASSERT(!ct_elf_read_dynamic(cx, "absent", &dynamic));
}
