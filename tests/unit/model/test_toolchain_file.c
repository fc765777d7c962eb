#include "unit.h"

#include "model/toolchain_file.h"
#include "sample.h"

static const ct_toolchain *parsed(const char *text) { return ct_toolchain_parse(cx, "test", buffer_of(text)); }
static void parse_changed(const char *from, const char *to) { parsed(ct_replace(cx, SAMPLE_TOOLCHAIN, from, to)); }

static void assert_is_the_sample(const ct_toolchain *toolchain) {
    const ct_compilers *target = &toolchain->target;
    ASSERT(target->role == CT_TARGET && toolchain->exec.role == CT_EXEC);
    ASSERT(!ct_driver_is_clang(&target->c) && ct_driver_is_clang(&target->cxx));
    ASSERT_LIST(target->c.flags, "-O1");
    ASSERT_INT(target->c.traits, CT_TRAIT_PREFIX_MAP);
    ASSERT_INT(target->c.search.count, 1);
    ASSERT_INT(target->c.search.items[0].kind, CT_SEARCH_BUILTIN);
    ASSERT_TEXT(target->c.search.items[0].path, "/a=b");
    ASSERT_INT(target->cxx.files.count, 1);
    ASSERT_TEXT(target->cxx.files.items[0].stamp, "123");
    ASSERT_TEXT(target->cxx.files.items[0].path, "/absent/clang");
    ASSERT_TEXT(target->origins[CT_FIELD_CFLAGS], "CFLAGS");
    ASSERT(target->binutils_named && target->cuda_compiler_named);
    ASSERT_TEXT(toolchain->python.version, "3.11.2");
}

TEST(a_toolchain_reads_back_as_it_was_written) {
    const ct_toolchain *toolchain = parsed(SAMPLE_TOOLCHAIN);
    const char *text = ct_toolchain_text(cx, toolchain);
    assert_is_the_sample(toolchain);
    assert_is_the_sample(parsed(text));
    ASSERT_TEXT(ct_toolchain_text(cx, parsed(text)), text);
}

TEST(another_format_or_a_damaged_file_is_refused) {
    ASSERT_FAILS(parse_changed("format: 1", "format: 2"), CT_FAILED, "test has format version 2");
    ASSERT_FAILS(parsed(""), CT_FAILED, "test has format version none");
    ASSERT_FAILS(parse_changed("[/exec/gcc]", "[]"), CT_FAILED, "test is damaged");
    ASSERT_FAILS(parse_changed("kind: gcc", "kind: other"), CT_FAILED, "test is damaged");
    ASSERT_FAILS(parse_changed("id: py-1, ", ""), CT_FAILED, "test is damaged");
    ASSERT_FAILS(parsed("format: 1\ntarget.triple: x\n"), CT_FAILED, "test is damaged");
    ASSERT_FAILS(ct_toolchain_read(cx, "absent"), CT_FAILED, "cannot read the toolchain absent");
}

TEST(a_component_does_not_say_where_its_settings_came_from) {
    ct_compilers compilers = parsed(SAMPLE_TOOLCHAIN)->target;
    const char *text = ct_component_text(cx, &compilers);
    compilers.origins[CT_FIELD_CFLAGS] = "target.cflags in crosstie.yaml";
    ASSERT_TEXT(ct_component_text(cx, &compilers), text);
    ASSERT_LACKS(text, "origins");
    ASSERT(parsed(text)->target.cuda_compiler_named);
}

/* A component's resolved.yaml has only its own section. */
TEST(one_roles_section_reads_back_with_any_bytes) {
    ct_toolchain written = {.target = {.id = "cc-1", .triple = "x", .fingerprint = "f"}};
    CT_ADD(cx, &written.target.c.command, "/a b/gcc");
    CT_ADD(cx, &written.target.cxx.command, "/caf\xe9/g++", "-DA=\"b: c\" #");
    CT_ADD(cx, &written.target.tools[CT_STRIP], "/strip");
    const ct_toolchain *read = parsed(ct_toolchain_text(cx, &written));
    ASSERT_LIST(read->target.cxx.command, "/caf\xe9/g++|-DA=\"b: c\" #");
    ASSERT_LIST(read->target.tools[CT_STRIP], "/strip");
    ASSERT_TEXT(read->exec.triple, NULL);
}
