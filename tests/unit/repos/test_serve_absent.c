#include "site_sample.h"

static ct_repo_graph *sample_graph(void) {
    ct_repo_graph *graph = empty_graph(false);
    add_download(graph, "zip", NULL);
    add_download(graph, "bundled", NULL);
    add_download(graph, "in_distdir", NULL)->is_unavailable = false;
    ct_graph_add(cx, graph, "local");
    return graph;
}

TEST(auto_takes_only_what_would_download) {
    put("ws/BUILD", "f(['@undeclared//:a'])");
    ct_planner *planner = sample_planner("absent: auto");
    ct_map_add_key(cx, &planner->bundled, "bundled");
    ASSERT_LIST(served_names(ct_planner_plan(cx, planner, &planner->config, sample_graph(), "/tc")), "undeclared|zip");
}

TEST(an_absent_library_names_its_recipe) {
    ct_tree tree = sample_plan("absent: zip", sample_graph()).served.trees.items[0];
    ASSERT_HAS(item_at(tree, "BUILD.bazel"), "add zip to repositories.site");
}

TEST(an_absent_modules_extension_leaves_absent_repositories) {
    ct_repo_graph *graph = empty_graph(true);
    add_download(graph, "rules+", "1");
    ct_graph_add(cx, graph, "rules++ext+seen")->is_direct = true;
    ct_graph_add(cx, graph, "rules++ext+inner");
    ASSERT_LIST(served_names(sample_plan("absent: rules", graph)), "rules+|rules++ext+seen");
}

TEST(from_bazel_8_on_the_rules_cannot_be_absent) {
    ct_planner *planner = sample_planner("absent: rules_cc");
    ASSERT_LIST(ct_planner_plan(cx, planner, &planner->config, empty_graph(false), "/tc").faults, "");
    planner->bazel = (ct_bazel_version){8, 0, "8.0.0"};
    ASSERT_HAS(shown(ct_planner_plan(cx, planner, &planner->config, empty_graph(false), "/tc").faults),
               "@rules_cc cannot be absent");
}

TEST(an_absent_macro_that_may_outrank_the_projects_toolchain_is_a_fault) {
    put("ws/WORKSPACE", "load('@zip//:d.bzl', 'setup')\nsetup()\nregister_toolchains('//:fallback')");
    ASSERT_LIST(sample_plan("absent: auto", sample_graph()).faults, "");
    put("ws/BUILD", "toolchain_type(name = 'type')");
    ASSERT_HAS(shown(sample_plan("absent: auto", sample_graph()).faults), "WORKSPACE calls setup of @zip");
    ASSERT_LIST(sample_plan("absent: auto, waive: zip", sample_graph()).faults, "");
}
