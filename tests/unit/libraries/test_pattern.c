#include "unit.h"

#include "libraries/pattern.h"

TEST(a_pattern_captures_and_fills) {
    ct_list captures = {0};
    ASSERT(ct_pattern_match(cx, "//absl/{package}:{name}", "//absl/log/internal:check", &captures));
    ASSERT_TEXT(ct_pattern_fill(cx, "absl_{package}_{name}{other}", captures), "absl_log/internal_check{other}");
    ASSERT_LIST(ct_pattern_placeholders(cx, "//{a}:x{b}"), "a|b");
}

TEST(a_placeholder_is_not_empty_and_stops_at_a_colon) {
    ct_list captures = {0};
    ASSERT(!ct_pattern_match(cx, "pypi_{package}", "pypi_", &captures));
    ASSERT(!ct_pattern_match(cx, "//{package}", "//a:b", &captures));
    ASSERT_LIST(captures, "");
}

TEST(a_placeholder_stands_for_one_text) {
    ASSERT(ct_pattern_match(cx, "//{package}:{package}", "//six:six", &(ct_list){0}));
    ASSERT(!ct_pattern_match(cx, "//{package}:{package}", "//six:whl", &(ct_list){0}));
}
