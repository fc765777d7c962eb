#include "site_sample.h"

#define RULES                                                                                                          \
    "get(name = 'zip', url = 'https://x/z')\nget(name = 'mine', url = 'https://x/m')\n"                                \
    "get(name = 'bundled', url = 'https://x/b')\nconfigure(name = 'local')"

TEST(auto_takes_only_what_would_download) {
    put("ws/BUILD", "f(['@undeclared//:a'])");
    ct_answers *answers = workspace_answers(RULES);
    answers->overridden = CT_LIST("mine=/nonexistent");
    ct_planner *planner = sample_planner("absent: auto", false);
    planner->bundled = CT_LIST("bundled");
    ct_served served = ct_planner_plan(cx, planner, answers, "/tc", false).served;
    ASSERT_LIST(served.names, "undeclared|zip");
    ASSERT_HAS(shown(served.flags), "--experimental_repository_disable_download");
}

TEST(an_absent_library_names_its_recipe) {
    ct_tree tree = sample_plan("absent: zip", workspace_answers(RULES)).served.trees.items[0];
    ASSERT_HAS(item_at(tree, "BUILD.bazel"), "add zip to repositories.site");
}
