#include "repos/site_sample.h"

TEST(a_draft_takes_nothing_behind_a_symlink) {
    ct_draft draft = ct_draft_start("a");
    ASSERT(ct_draft_add_file(cx, &draft, "include/x", CT_SYMLINK, "/usr/include/x"));
    ASSERT(!ct_draft_add_file(cx, &draft, "include/x/BUILD", CT_TEXT_FILE, ""));
    ASSERT(!ct_draft_add_file(cx, &draft, "include", CT_TEXT_FILE, ""));
}

TEST(a_draft_leaves_out_names_that_would_break_a_package) {
    ct_draft draft = ct_draft_start("a");
    ct_draft_add_support(cx, &draft, "", sample_support());
    ct_list names = CT_LIST("x", "x", "all", "sub/y");
    CT_EACH(name, names) {
        ct_draft_declare(cx, &draft, (ct_label){.package = "", .name = name}, "crosstie.f",
                         ct_text_argument(cx, "t", "\"\n"));
    }
    ct_draft_add_package(cx, &draft, "sub");
    ct_tree tree = ct_draft_finish(cx, &draft);
    ASSERT_TEXT(strstr(item_at(tree, "BUILD.bazel"), "crosstie.f"), "crosstie.f(name = \"x\", t = \"\\\"\\n\")\n");
    ASSERT_TEXT(item_at(tree, "MODULE.bazel"), "module(name = \"a\")\n");
}
