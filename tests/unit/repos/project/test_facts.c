#include "unit.h"

#include "repos/project/facts.h"

TEST(facts_come_back_with_their_id_only_if_whole) {
    ct_repo_facts saved = {.has_modules = true, .install_base = scratch, .workspace_rules = "a(\n'\"\\')\n"}, loaded;
    saved.unavailable = CT_LIST("end", "b");
    ct_repo_facts_save(cx, scratch, "key", &saved);
    ASSERT_TEXT(ct_repo_facts_load(cx, scratch, &loaded), "key");
    ASSERT(loaded.has_modules && !loaded.has_workspace);
    ASSERT_TEXT(loaded.workspace_rules, saved.workspace_rules);
    ASSERT_LIST(loaded.unavailable, "end|b");
    const char *text = text_of(".repositories");
    put(".repositories", ct_copy(cx, text, strlen(text) - 3));
    ASSERT(!ct_equal(ct_repo_facts_load(cx, scratch, &loaded), "key"));
}
