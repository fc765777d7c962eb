#include "unit.h"

#include "base/env.h"

TEST(an_empty_variable_counts_as_unset) {
    ct_list env = CT_LIST("AB=1", "A=2=3", "EMPTY=", "BARE");
    ASSERT_TEXT(ct_env_get(env, "A"), "2=3");
    ASSERT_TEXT(ct_env_get(env, "EMPTY"), NULL);
    ASSERT_TEXT(ct_env_get(env, "BARE"), NULL);
    ASSERT_TEXT(ct_pair_name(cx, "A=2=3"), "A");
    ASSERT_TEXT(ct_pair_value("BARE"), "");
}

TEST(a_change_does_not_reach_a_copy) {
    ct_list before = CT_LIST("A=1", "B=2", "A=3"), after = before;
    ct_env_set(cx, &after, "A", "4");
    ct_env_set(cx, &after, "B", NULL);
    ASSERT_LIST(after, "A=4");
    ASSERT_LIST(ct_env_merge(cx, before, CT_LIST("A=5", "C=6", "A=7")), "B=2|C=6|A=7");
    ASSERT_LIST(before, "A=1|B=2|A=3");
}

TEST(a_search_path_has_each_directory_once) {
    ct_list env = CT_LIST("PATH=/a::/b:/a");
    ct_env_set_dirs(cx, &env, "PATH", ct_env_dirs(cx, env, "PATH"));
    ASSERT_LIST(env, "PATH=/a:/b");
    ct_env_set_dirs(cx, &env, "PATH", (ct_list){0});
    ASSERT_LIST(env, "");
}

static const char *temp_dir_for(const char *dir) { return ct_env_temp_dir(CT_LIST(CT_CONCAT(cx, "TMPDIR=", dir))); }

TEST(a_tmpdir_that_compilers_cannot_use_is_passed_over) {
    put("a,b/file", "");
    ASSERT_TEXT(temp_dir_for(scratch), scratch);
    ASSERT_TEXT(temp_dir_for(in_scratch("a,b")), "/tmp");
    ASSERT_TEXT(temp_dir_for(in_scratch("absent")), "/tmp");
    ASSERT_TEXT(temp_dir_for("."), "/tmp");
}
