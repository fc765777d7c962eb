#include "unit.h"

#include "repos/answers.h"

TEST(answers_come_back_with_their_key_only_if_whole) {
    ct_answers saved = {.has_modules = true, .install_base = scratch, .workspace_rules = "a(\n'\"\\')\n"}, loaded;
    saved.unavailable = CT_LIST("end", "b");
    const char *text = ct_answers_text(cx, "key", &saved);
    ct_answers_save(cx, scratch, text);
    ASSERT_TEXT(ct_answers_load(cx, scratch, &loaded), "key");
    ASSERT(loaded.has_modules && !loaded.has_workspace);
    ASSERT_TEXT(loaded.workspace_rules, saved.workspace_rules);
    ASSERT_LIST(loaded.unavailable, "end|b");
    ct_answers_save(cx, scratch, ct_copy(cx, text, strlen(text) - 3));
    ASSERT(!ct_equal(ct_answers_load(cx, scratch, &loaded), "key"));
}

TEST(a_canonical_name_has_a_plain_one_on_every_bazel) {
    ct_list names = CT_LIST("zlib", "zlib~", "zlib+", "zlib~1.3", "zlib~override", "g~override~ext~zlib", "g~~ext~zlib",
                            "g++ext+zlib", "+_repo_rules+zlib", "_main~_repo_rules~zlib");
    CT_EACH(name, names) {
        ASSERT_TEXT(ct_canonical_plain_name(cx, name), "zlib");
    }
}
