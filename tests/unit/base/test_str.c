#include "unit.h"

TEST(null_equals_nothing) {
    ASSERT(ct_equal("", ""));
    ASSERT(!ct_equal(NULL, "") && !ct_equal("", NULL) && !ct_equal(NULL, NULL));
}

TEST(prefixes_and_suffixes_are_found) {
    ASSERT_TEXT(ct_skip_prefix("-Idir", "-I"), "dir");
    ASSERT_TEXT(ct_skip_prefix("-I", "-I"), "");
    ASSERT_TEXT(ct_skip_prefix("-", "-I"), NULL);
    ASSERT(ct_has_suffix("a.c", ".c") && ct_has_suffix(".c", ".c") && !ct_has_suffix("c", ".c"));
}

TEST(text_is_trimmed_replaced_and_measured) {
    ASSERT_TEXT(ct_trim(cx, " \ta b\r\n"), "a b");
    ASSERT_TEXT(ct_trim(cx, " \n"), "");
    ASSERT_TEXT(ct_replace(cx, "a-aa", "a", "ab"), "ab-abab");
    ASSERT_TEXT(ct_replace(cx, "", "a", "b"), "");
    ASSERT_INT(ct_ascii_length("ab\xc3\xa9"), 2);
}
