#include "diagnose/matcher.h"
#include "unit.h"

static bool matches(const char *line, enum ct_sign sign) {
    ct_matches found;
    ct_matcher_run(ct_matcher_new(cx), line, &found);
    return ct_signs_has(&found.signs, sign);
}

TEST(every_pattern_matches_its_own_text) {
    ct_matcher *matcher = ct_matcher_new(cx);
    for (enum ct_sign sign = CT_SIGN_NONE + 1; sign < CT_SIGN_COUNT; sign++) {
        for (ct_texts pattern = ct_sign_lookup(sign)->patterns; pattern && *pattern; pattern++) {
            const char *text = **pattern == '^' ? *pattern + 1 : *pattern;
            ct_matches found;
            ct_matcher_run(matcher, ct_replace(cx, text, "*", "anything"), &found);
            if (!ct_signs_has(&found.signs, sign)) {
                FAIL("never matches: %s", *pattern);
            }
        }
    }
}

TEST(a_caret_is_the_start_of_the_line) {
    ASSERT(matches("crosstie: a", CT_SIGN_OUR_MESSAGE));
    ASSERT(!matches("see crosstie: a", CT_SIGN_OUR_MESSAGE));
}

TEST(the_parts_of_a_pattern_come_in_order) {
    ASSERT(matches("Target //:a failed to build", CT_SIGN_BUILD_ENDS));
    ASSERT(!matches("failed to build Target //:a", CT_SIGN_BUILD_ENDS));
}

TEST(an_unless_text_cancels_the_sign) {
    ASSERT(matches("ld: cannot find -lz", CT_SIGN_NO_LIBRARY));
    ASSERT(!matches("ld: cannot find -lstdc++", CT_SIGN_NO_LIBRARY));
}

TEST(a_sign_starts_at_its_first_match) {
    ct_matches found;
    ct_matcher_run(ct_matcher_new(cx), "cc: Killed, out of memory", &found);
    ASSERT_INT(found.offset[CT_SIGN_KILLED], 4);
}
