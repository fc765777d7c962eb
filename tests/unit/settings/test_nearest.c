#include "unit.h"

#include "settings/nearest.h"

TEST(the_nearest_word_is_the_fewest_typos_away) {
    ct_list known = CT_LIST("cxxflags", "cflags", "ldflags");
    ASSERT_TEXT(ct_nearest(cx, "cflag", known), "cflags");
    ASSERT_TEXT(ct_nearest(cx, "cxflagss", CT_LIST("ldflags", "cxxflags")), "cxxflags");
    ASSERT_TEXT(ct_nearest(cx, "LDFLAGS", known), "ldflags");
}

TEST(the_right_name_in_another_section_beats_all_but_a_typo) {
    ASSERT_TEXT(ct_nearest(cx, "env.hide", CT_LIST("env.set", "headers.hide")), "headers.hide");
    ASSERT_TEXT(ct_nearest(cx, "env.hide", CT_LIST("headers.hide", "env.side")), "env.side");
}

TEST(an_abbreviation_is_near_and_another_word_is_not) {
    ASSERT_TEXT(ct_nearest(cx, "gtest", CT_LIST("gif", "googletest")), "googletest");
    ASSERT(ct_is_near(cx, "gtest", "googletest") && !ct_is_near(cx, "yaml", "curl"));
}
