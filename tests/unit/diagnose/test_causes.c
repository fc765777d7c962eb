#include "diagnose/causes.h"
#include "unit.h"

static const ct_rule *match(ct_sign_list signs) {
    ct_sign_set set = {0};
    for (; *signs != CT_SIGN_NONE; signs++) {
        ct_signs_add(&set, *signs);
    }
    return ct_causes_match(set, set);
}

TEST(an_error_in_the_source_shows_that_the_compiler_ran) {
    ASSERT(match(CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_HELPER)));
    ASSERT(!match(CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_HELPER, CT_SIGN_SOURCE_ERROR)));
}

TEST(a_killed_action_has_no_cause_but_a_rejected_header) {
    ASSERT(!match(CT_SIGNS(CT_SIGN_KILLED, CT_SIGN_C_ACTION, CT_SIGN_NO_HELPER)));
    ASSERT(match(CT_SIGNS(CT_SIGN_KILLED, CT_SIGN_OUR_HEADER_ERROR)));
}

TEST(a_cause_that_crosstie_prevents_is_not_named_for_its_builds) {
    ASSERT(match(CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_CXX_RUNTIME_SYMBOL)));
    ASSERT(!match(CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_CXX_RUNTIME_SYMBOL, CT_SIGN_OUR_WRAPPER)));
}
