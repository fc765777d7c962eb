/* A component's resolved.yaml is a toolchain's file with only one section. */
#include "unit.h"

#include "model/toolchain_file.h"

static const ct_toolchain *parsed(const char *text) { return ct_toolchain_parse(cx, "resolved.yaml", buffer_of(text)); }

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

TEST(a_section_with_only_a_triple_is_damaged) {
    ASSERT_FAILS(parsed("format: 1\ntarget.triple: x\n"), CT_FAILED, "is damaged");
}
