#include "repos/site_sample.h"

#include "package/hooked.h"

TEST(only_the_calls_of_the_function_go_through_the_hook) {
    ASSERT_TEXT(
        strchr(ct_hooked_text(cx, "a = make(f, x = [g(')')],\n)  # make(\nb = own.make(1)\ndef make(): pass", "make"),
               '\n') +
            1,
        "a = make(**_crosstie_hook(f, x = [g(')')],\n))  # make(\nb = own.make(1)\ndef make(): pass");
    ASSERT_TEXT(ct_hooked_text(cx, "'make(1)'", "make"), NULL);
}

TEST(a_mirror_has_the_hook_in_each_folder_that_may_be_the_package) {
    put("repo/a/b/rule.bzl", "make(f)");
    put("repo/a/BUILD", "");
    ct_tree tree = ct_hooked_mirror(cx, &(ct_inputs){0}, in_scratch("repo"), CT_LIST("a/b/rule.bzl"),
                                    &(ct_hook){"make", "D = \"CROSSTIE_DATA\"", "1"});
    ASSERT_TEXT(item_at(tree, "a/crosstie_hook.bzl"), "D = 1");
    ASSERT_TEXT(item_at(tree, "a/BUILD"), "~/repo/a/BUILD");
    ASSERT_TEXT(text_of("repo/a/b/rule.bzl"), "make(f)");
}
