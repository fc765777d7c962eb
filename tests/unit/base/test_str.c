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

TEST(utf8_is_well_formed_or_refused) {
    ASSERT(ct_is_utf8("") && ct_is_utf8("a\xc2\x80\xe0\xa0\x80\xef\xbf\xbf\xf4\x8f\xbf\xbfz"));
    /* Stray, cut short, overlong, a surrogate, and beyond Unicode. */
    const char *wrong[] = {"\x80\x80",     "\xbf\xbf",     "\xe2\x82",         "\xc1\xbf",
                           "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xf9\x80\x80\x80"};
    for (size_t i = 0; i < CT_COUNT(wrong); i++) {
        ASSERT(!ct_is_utf8(wrong[i]));
    }
}
