#include "unit.h"

#include "base/file.h"
#include "model/entry.h"
#include "sample.h"

static void make_component(void) {
    put("cc-1/resolved.yaml", "format: 1\n" SAMPLE_COMPILERS("exec"));
    ct_dir_make(cx, "cc-1/bin");
    ct_file_symlink(cx, "../../elsewhere", "cc-1/bin/c++");
    ct_dir_make(cx, "links");
    ct_file_symlink(cx, "../cc-1/bin/c++", "links/g++");
}

TEST(links_are_followed_only_as_far_as_a_component) {
    make_component();
    ct_entry entry = ct_entry_load(cx, "links/g++", (ct_list){0});
    ASSERT_TEXT(entry.name, "c++");
    ASSERT_TEXT(entry.bin, "links/../cc-1/bin");
    ASSERT_TEXT(entry.called_as, "links/g++");
    ASSERT_TEXT(entry.compilers->id, "cc-exec");
}

TEST(a_bare_name_is_looked_up_on_path) {
    make_component();
    ASSERT_TEXT(ct_entry_load(cx, "g++", CT_LIST("PATH=absent:links")).called_as, "links/g++");
}

TEST(a_program_outside_any_toolchain_is_refused) {
    ct_dir_make(cx, "bin");
    ct_file_symlink(cx, "loop", "bin/loop");
    ASSERT_TEXT(ct_entry_locate(cx, "bin/loop"), NULL);
    ASSERT_FAILS(ct_entry_load(cx, "bin/cc", (ct_list){0}), CT_FAILED, "bin/cc is not part of a toolchain");
}

static const char *origin_of_cflags(void) {
    ct_compilers compilers = {.id = "cc-exec", .role = CT_EXEC};
    return ct_compilers_origin(ct_entry_with_origins(cx, "cc-1/bin", &compilers), CT_FIELD_CFLAGS);
}

TEST(origins_come_from_the_package_while_it_has_the_component) {
    make_component();
    ASSERT_TEXT(origin_of_cflags(), "cflags");
    put("toolchain.yaml", SAMPLE_TOOLCHAIN);
    ASSERT_TEXT(origin_of_cflags(), "CFLAGS");
    put("toolchain.yaml", ct_replace(cx, SAMPLE_TOOLCHAIN, "cc-exec", "cc-later"));
    ASSERT_TEXT(origin_of_cflags(), "cflags");
}
