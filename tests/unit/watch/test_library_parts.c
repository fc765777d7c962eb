#include "../cc/sample.h"

#include "watch/library_parts.h"

static const char *parts_of(const char *name, size_t size) {
    return shown(sorted(ct_library_parts(cx, in_scratch(name), (off_t)size)));
}

static const char *parts_with(const char *name, const char *text) {
    put(name, text);
    return parts_of(name, strlen(text));
}

TEST(a_thin_archives_members_start_from_its_folder) {
    const char *text = ct_format(cx, "!<thin>\n%-48s%-10d`\nobj/a.o/\n/far/b.o/\n\n", "//", 20);
    ASSERT_TEXT(parts_with("lib/liba.a", text), "/far/b.o|~/lib/obj/a.o");
}

TEST(a_shared_library_has_its_rpath_and_what_it_finds_there) {
    ct_dir_make(cx, "lib");
    put_elf("lib/libb.so.1", ELF_SIZE);
    ASSERT_TEXT(parts_of("lib/libb.so.1", ELF_SIZE), "/site|~/lib");
    put("lib/liba.so", "");
    ASSERT_TEXT(parts_of("lib/libb.so.1", ELF_SIZE), "/site|~/lib|~/lib/liba.so");
}

TEST(only_a_library_that_is_no_whole_archive_can_be_a_linker_script) {
    ASSERT_TEXT(parts_with("liba.a", "INPUT(sub/b.a)"), "~/sub/b.a");
    ASSERT_TEXT(parts_with("liba.a", "!<arch>\nINPUT(sub/b.a)"), "");
    ASSERT_TEXT(parts_with("notes.txt", "INPUT(sub/b.a)"), "");
}
