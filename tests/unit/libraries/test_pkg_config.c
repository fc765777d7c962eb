#include "unit.h"

#include "libraries/pkg_config.h"

static ct_pc_file parsed(const char *text) { return ct_pc_parse(cx, "/a b/lib/pkgconfig/x.pc", buffer_of(text), NULL); }

TEST(a_pc_file_is_read_as_people_save_it) {
    ct_pc_file file = parsed("\xef\xbb\xbf# comment\r\nprefix = ${pcfiledir}/../..\r\n\r\nVersion: 1.2 # two\r\n"
                             "CFlags: -I${prefix}/include \\\r\n -DA='\"x y\"' -DB=\\#$$\r\nLibs.private: -lm\r\n"
                             "Requires: a >= 1.0, b c=2");
    ASSERT_TEXT(file.version, "1.2");
    ASSERT_LIST(file.cflags, "-I/a b/lib/pkgconfig/../../include|-DA=\"x y\"|-DB=#$");
    ASSERT_LIST(file.private_libs, "-lm");
    ASSERT_INT(file.public_needs.count, 3);
    ASSERT(ct_requirement_is_met(&file.public_needs.items[0], "1.10"));
    ASSERT(!ct_requirement_is_met(&file.public_needs.items[0], "0.9"));
    ASSERT(ct_requirement_is_met(&file.public_needs.items[1], "0"));
    ASSERT(!ct_requirement_is_met(&file.public_needs.items[2], "3"));
}

TEST(a_malformed_pc_file_is_refused_with_its_line) {
    ASSERT_FAILS(parsed("a=1\nLibs -la"), CT_BAD_INPUT, "x.pc: this is not a valid .pc file");
    ASSERT_FAILS(parsed("a=\\\n1\nLibs: ${b"), CT_BAD_INPUT, "x.pc:3: ");
    ASSERT_FAILS(parsed("Libs: ${b"), CT_BAD_INPUT, "has no }");
    ASSERT_FAILS(parsed("Libs: 'open"), CT_BAD_INPUT, "x.pc:1");
    ASSERT_FAILS(parsed("Requires: a => 1"), CT_BAD_INPUT, "=> is no comparison");
}

TEST(what_pkgconf_passes_over_is_no_error) {
    ASSERT_LIST(parsed("Description: two\n  lines\nLibs: ${unset} -la").libs, "-la");
}

TEST(the_sysroot_goes_before_each_folder_once) {
    const char *text =
        "includedir=/usr/include\nCflags: -I${includedir} -I/root/own -isystem /s -D/x\nLibs: -L/usr/lib";
    ct_pc_file file = ct_pc_parse(cx, "/root/usr/lib/pkgconfig/x.pc", buffer_of(text), "/root");
    ASSERT_LIST(file.cflags, "-I/root/usr/include|-I/root/own|-isystem|/root/s|-D/x");
    ASSERT_LIST(file.libs, "-L/root/usr/lib");
    ASSERT_TEXT(file.include_dir, "/root/usr/include");
}

TEST(requirements_compare_versions_as_rpm_does) {
    ct_list rising = words("1.0~rc1 1.0 1.0a 1.0.1 1.02 1.10 2");
    for (size_t i = 1; i < rising.count; i++) {
        ASSERT(ct_requirement_is_met(&(ct_requirement){"a", ">", rising.items[i - 1]}, rising.items[i]));
        ASSERT(!ct_requirement_is_met(&(ct_requirement){"a", ">=", rising.items[i]}, rising.items[i - 1]));
    }
    ASSERT(ct_requirement_is_met(&(ct_requirement){"a", "=", "1.2"}, "1.02"));
}

TEST(variables_that_double_at_each_line_are_refused) {
    ct_buffer text = {0};
    ct_buffer_put(cx, &text, "a=x\n");
    for (int i = 0; i < 64; i++) {
        ct_buffer_put(cx, &text, "a=${a}${a}\n");
    }
    ASSERT_FAILS(parsed(text.data), CT_BAD_INPUT, "more than 16 MiB");
}
