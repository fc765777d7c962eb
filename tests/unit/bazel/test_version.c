#include "unit.h"

#include "bazel/client.h"
#include "bazel/version.h"

static ct_bazel_version parsed(const char *text) { return ct_bazel_version_parse(cx, text); }

TEST(a_capability_starts_at_its_version) {
    ASSERT(!ct_bazel_has(parsed("5.4.1"), CT_BAZEL_COMMON_FLAGS));
    ASSERT(!ct_bazel_has(parsed("6.2.9"), CT_BAZEL_COMMON_FLAGS));
    ASSERT(ct_bazel_has(parsed("6.3.0rc1"), CT_BAZEL_COMMON_FLAGS));
    ASSERT(ct_bazel_has(parsed("6"), CT_BAZEL_COMMON_FLAGS));
    ASSERT(ct_bazel_has(parsed("7.0.0"), CT_BAZEL_COMMON_FLAGS));
}

TEST(an_old_bazel_is_refused_and_a_newer_one_noted) {
    ASSERT_FAILS(parsed("4.1.0"), CT_BAD_INPUT, "Bazel 4.1.0 is not supported");
    ASSERT_FAILS(parsed("latest"), CT_BAD_INPUT, "latest is not a version");
    ASSERT_FAILS(parsed("7x"), CT_BAD_INPUT, "7x is not a version");
    parsed("4.2.0");
    parsed("9.9.0");
    ASSERT_LIST(notes_so_far(), "");
    parsed("12.0.0");
    ASSERT_LIST(notes_so_far(),
                "Bazel 12.0.0 is newer than any that this crosstie knows: it gets the toolchain for Bazel 9");
}

static const char *answer_of(const char *script) {
    put_script("bazel", script);
    return ct_bazel_version_answer(cx, ct_bazel_start_version(cx, in_scratch("bazel"), (ct_list){0}));
}

TEST(the_version_is_found_among_a_launchers_lines) {
    ASSERT_TEXT(answer_of("echo bazel 1.0 >&2; echo bazel is loading; echo 'bazel 7.7.1- (@non-git)'"), "7.7.1");
    ASSERT_FAILS(answer_of("echo bazel no_version"), CT_BAD_INPUT, "--version printed: bazel no_version");
    ASSERT_FAILS(answer_of("echo no java >&2; exit 1"), CT_FAILED, "no java");
}

TEST(the_label_is_found_among_a_launchers_lines) {
    put_script("bazel", "echo bazel is loading; echo 'bazel 9.0.0- (@non-git)'");
    ASSERT_TEXT(ct_bazel_label_ask(cx, in_scratch("bazel"), (ct_list){0}), "9.0.0- (@non-git)");
}
