#include "unit.h"

#include "watch/key_flags.h"

static ct_list flags_for(const char *key, const char *given, bool may_have_cache, ct_list earlier) {
    ct_flag_sources sources = {0};
    CT_PUSH(cx, &sources, (ct_flag_source){.args = words(given)});
    return ct_key_flags(cx, &(ct_groups_file){.keys[CT_PROGRAMS] = key}, sources, may_have_cache, earlier);
}

enum { ACTION_ENV, HOST_ACTION_ENV, TEST_ENV, EXECUTION_INFO, ALL };

TEST(without_a_cache_a_new_key_leaves_the_compiles_variables_alone) {
    ct_list first = flags_for("1", "", false, (ct_list){0}), second = flags_for("2", "", false, first);
    ASSERT_INT(second.count, ALL);
    ASSERT_TEXT(second.items[ACTION_ENV], first.items[ACTION_ENV]);
    ASSERT(!ct_equal(second.items[TEST_ENV], first.items[TEST_ENV]));
    ASSERT(!ct_equal(second.items[EXECUTION_INFO], first.items[EXECUTION_INFO]));
    ASSERT(!ct_equal(flags_for("2", "", true, second).items[ACTION_ENV], first.items[ACTION_ENV]));
}

TEST(a_project_keeps_its_own_execution_info) {
    ct_list first = flags_for("1", "", false, (ct_list){0});
    ct_list second = flags_for("2", "--modify_execution_info=Genrule=+no-sandbox", false, first);
    ASSERT_INT(second.count, EXECUTION_INFO);
    ASSERT(!ct_equal(second.items[ACTION_ENV], first.items[ACTION_ENV]));
}

TEST(a_site_that_is_not_watched_has_no_flags) { ASSERT_INT(flags_for(NULL, "", true, (ct_list){0}).count, 0); }
