#include "site_sample.h"

#define RPC "repositories: rpc\nneeds: zip\ntargets: {'//:rpc': empty}"

static ct_repo_graph *graph;

static ct_repo *pin_zip(const char *version) {
    install_zip("p", "1.2");
    graph = empty_graph(false);
    return add_download(graph, "zip", version);
}

TEST(a_named_library_that_is_older_is_a_fault_that_can_be_waived) {
    pin_zip("1.10");
    ASSERT_HAS(shown(sample_plan("site: zip", graph).faults),
               "the site's zip is 1.2, and the project pins @zip at 1.10");
    ASSERT_LIST(sample_plan("site: zip, waive: zip", graph).faults, "");
}

TEST(all_passes_over_what_is_older_or_at_hand) {
    pin_zip("1.10");
    ASSERT_LIST(served_names(sample_plan("site: all", graph)), "");
    ASSERT_HAS(item_at(sample_plan("site: all, absent: auto", graph).served.trees.items[0], "BUILD.bazel"),
               "the site's zip is 1.2");
    pin_zip("1.2");
    ASSERT_LIST(served_names(sample_plan("site: all", graph)), "zip");
    pin_zip("1.2")->origin = CT_LOCAL;
    ASSERT_LIST(served_names(sample_plan("site: all", graph)), "");
    ASSERT_LIST(served_names(sample_plan("site: zip", graph)), "zip");
}

TEST(a_newer_library_and_dropped_patches_are_notes) {
    pin_zip("1.1");
    ASSERT_HAS(shown(sample_plan("site: zip", graph).notes), "it has zip 1.2, not 1.1");
    pin_zip("1.2")->patches = words("//:a.patch");
    ASSERT_HAS(shown(sample_plan("site: zip", graph).standing_notes), "zip: //:a.patch");
    ASSERT_LIST(served_names(sample_plan("site: all", graph)), "");
    pin_zip(NULL);
    ASSERT_TEXT(shown(sample_plan("site: zip", graph).notes), "");
}

TEST(a_stack_is_served_whole) {
    put("own/rpc.yaml", RPC);
    put("ws/BUILD", "f(['@rpc'])");
    put("src/a", "");
    pin_zip("1.2")->supply = CT_SUPPLIED_BY_RULE;
    ASSERT_HAS(shown(sample_plan("recipes: own, site: rpc", graph).faults), "rpc is the site's, but @zip is not");
    ASSERT_LIST(served_names(sample_plan("recipes: own, site: all, sources: {zip: src}", graph)), "zip");
    ASSERT_LIST(sample_plan("recipes: own, site: [rpc, zip]", graph).faults, "");
    pin_zip("1.10");
    ASSERT_LIST(served_names(sample_plan("recipes: own, site: all", graph)), "");
}

TEST(a_second_copy_that_only_another_module_brings_fails_where_it_is_used) {
    put("own/rpc.yaml", RPC);
    graph = empty_graph(true);
    add_download(graph, "rpc+", "1");
    add_download(graph, "zip+", "1")->is_direct = false;
    ct_repository_plan plan = sample_plan("recipes: own, site: rpc", graph);
    ASSERT_LIST(plan.faults, "");
    ASSERT_HAS(ct_repository_plan_find(&plan, "zip+")->fault, "rpc is the site's, but @zip is not");
}

TEST(a_project_is_not_served_in_place_of_itself) {
    put("ws/WORKSPACE", "workspace(name = 'net_zip')");
    put("ws/BUILD", "f(['@net_zip//:a'])");
    pin_zip("1.2");
    ASSERT_LIST(served_names(sample_plan("site: zip", graph)), "zip");
}

TEST(a_rule_set_is_its_installed_folder) {
    put("own/rules.yaml", "repositories: rules_x\nfolder: share/x");
    put("ws/BUILD", "load('@rules_x//:d.bzl', 'd')");
    pin_zip("1.2");
    ASSERT_FAILS(sample_plan("recipes: own, site: rules", graph), CT_BAD_INPUT, "there is no share/x in ");
    put("q/share/x/d.bzl", "");
    ASSERT_TEXT(item_at(sample_plan("recipes: own, site: rules", graph).served.trees.items[0], "d.bzl"),
                "~/q/share/x/d.bzl");
}

TEST(all_finds_an_installed_module_and_checks_its_version) {
    put("q/share/bazel/rules/y/MODULE.bazel", "module(name = 'rules_y', version = '0.2.0')");
    graph = empty_graph(true);
    ct_repo *rules = add_download(graph, "rules_y+", "0.1.9");
    ASSERT_LIST(served_names(sample_plan("site: all", graph)), "rules_y+");
    rules->version = "0.10.0";
    ASSERT_LIST(served_names(sample_plan("site: all", graph)), "");
    ASSERT_HAS(shown(sample_plan("site: rules_y", graph).notes), "the site's rules_y is 0.2.0");
    put("q/share/bazel/rules/y/MODULE.bazel", "module(name = 'rules_y')");
    ASSERT_LIST(served_names(sample_plan("site: all", graph)), "");
}
