#include "sample.h"

#include "cc/elf.h"

TEST(a_runpath_is_read_and_becomes_an_rpath) {
    ct_elf_dynamic dynamic;
    put_elf("sample", ELF_SIZE);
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
        put_elf("sample", length);
        ASSERT(!ct_elf_read_dynamic(cx, "sample", &dynamic));
    }
    ASSERT(!ct_elf_read_dynamic(cx, "/dev/null", &dynamic));
    ASSERT(!ct_elf_read_dynamic(cx, "absent", &dynamic));
}
