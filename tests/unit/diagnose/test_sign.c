#include "diagnose/sign.h"
#include "unit.h"

TEST(a_set_holds_each_sign_apart) {
    for (enum ct_sign sign = CT_SIGN_NONE + 1; sign < CT_SIGN_COUNT; sign++) {
        ct_sign_set set = {0};
        ct_signs_add(&set, sign);
        ASSERT(ct_signs_has(&set, sign));
        ASSERT_INT(ct_signs_next(&set, CT_SIGN_NONE), sign);
        ASSERT_INT(ct_signs_next(&set, sign), CT_SIGN_NONE);
        ct_signs_remove(&set, sign);
        ASSERT_INT(ct_signs_next(&set, CT_SIGN_NONE), CT_SIGN_NONE);
    }
}

TEST(a_set_is_compared_with_a_list) {
    ct_sign_set set = {0};
    ct_signs_add(&set, CT_SIGN_ACTION);
    ct_signs_add(&set, CT_SIGN_NO_PYTHON);
    ASSERT(ct_signs_has_all(&set, CT_SIGNS(CT_SIGN_NO_PYTHON, CT_SIGN_ACTION)));
    ASSERT(!ct_signs_has_all(&set, CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_KILLED)));
    ASSERT(ct_signs_has_any(&set, CT_SIGNS(CT_SIGN_KILLED, CT_SIGN_ACTION)));
    ASSERT(ct_signs_has_all(&set, NULL) && !ct_signs_has_any(&set, NULL));

    ct_signs_keep_only(&set, CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_KILLED));
    ASSERT(ct_signs_has(&set, CT_SIGN_ACTION));
    ASSERT(!ct_signs_has_any(&set, CT_SIGNS(CT_SIGN_NO_PYTHON, CT_SIGN_KILLED)));
}
