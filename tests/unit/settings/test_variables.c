#include "unit.h"

#include "settings/variables.h"

TEST(the_first_pattern_that_matches_decides) {
    ct_list env = CT_LIST("A_1=1", "A_OLD=2", "B=3", "A_NO_VALUE");
    ASSERT_LIST(ct_variables_matching(cx, env, CT_LIST("!A_OLD*", "A_*")), "A_1=1");
    ASSERT_LIST(ct_variables_matching(cx, env, CT_LIST("A_*", "!A_OLD*")), "A_1=1|A_OLD=2");
}

TEST(a_secret_is_selected_only_by_its_full_name) {
    ct_list env = CT_LIST("MY_TOKEN=a", "MY_URL=https://me:b@mirror.invalid/", "MY_KEY=c", "MY_PLAIN=d");
    ASSERT_LIST(ct_variables_matching(cx, env, CT_LIST("MY_*", "MY_KEY")), "MY_KEY=c|MY_PLAIN=d");
}

TEST(what_differs_between_users_is_not_kept_for_compilers) {
    ct_list env = CT_LIST("NIX_CFLAGS_COMPILE=a", "NIX_BUILD_CORES=8", "NIX_USER_PROFILE_DIR=b", "SPACK_OLD_PS1=c",
                          "HIP_VISIBLE_DEVICES=0", "CCACHE_LOGFILE=d", "HOME=e", "LM_LICENSE_FILE=f");
    ASSERT_LIST(ct_variables_matching(cx, env, ct_variables_for_compilers()), "NIX_CFLAGS_COMPILE=a|LM_LICENSE_FILE=f");
}
