#include "site_sample.h"

#define RULES                                                                                                          \
    "get(name = 'zip', url = 'https://x/z')\nget(name = 'mine', url = 'https://x/m')\n"                                \
    "get(name = 'bundled', url = 'https://x/b')\nconfigure(name = 'local')"

TEST(auto_takes_only_what_would_download) {
    put("ws/BUILD", "f(['@undeclared//:a'])");
    ct_repo_facts *facts = workspace_answers(RULES);
    facts->overridden = CT_LIST("mine=/nonexistent");
    ct_planner *planner = sample_planner("absent: auto");
    planner->bundled = CT_LIST("bundled");
    ct_overrides served = ct_planner_plan(cx, planner, &planner->config, facts, "/tc").served;
    ASSERT_LIST(served.names, "undeclared|zip");
    ASSERT_HAS(shown(served.flags), "--experimental_repository_disable_download");
}

TEST(an_absent_library_names_its_recipe) {
    ct_tree tree = sample_plan("absent: zip", workspace_answers(RULES)).served.trees.items[0];
    ASSERT_HAS(item_at(tree, "BUILD.bazel"), "add zip to repositories.site");
}

TEST(an_empty_submodule_counts_as_a_download) {
    put("ws/WORKSPACE", "local_repository(name = 'empty', path = 'a')\nlocal_repository(name = 'full', path = 'b')\n"
                        "new_local_repository(name = 'flags_only', path = 'a', build_file_content = 'f()')");
    put("ws/b/BUILD", "");
    ASSERT_LIST(sample_plan("absent: auto", workspace_answers(NULL)).served.names, "empty");
}

TEST(from_bazel_8_on_the_rules_cannot_be_absent) {
    ct_planner *planner = sample_planner("absent: rules_cc");
    ASSERT_LIST(ct_planner_plan(cx, planner, &planner->config, workspace_answers(""), "/tc").served.names, "rules_cc");
    planner->bazel = (ct_bazel_version){8, 0, "8.0.0"};
    ASSERT_FAILS(ct_planner_plan(cx, planner, &planner->config, workspace_answers(""), "/tc"), CT_BAD_INPUT,
                 "cannot be absent");
}
