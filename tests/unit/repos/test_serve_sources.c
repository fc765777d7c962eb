#include "site_sample.h"

static ct_repo_graph *graph;

static ct_repo *made(const char *canonical, const char *strip_prefix) {
    put("src/a.c", "");
    graph = empty_graph(strchr(canonical, '+'));
    ct_repo *repo = add_download(graph, canonical, NULL);
    repo->supply = CT_SUPPLIED_BY_RULE;
    repo->strip_prefix = strip_prefix;
    return repo;
}

TEST(a_folder_serves_only_once_its_rule_has_run) {
    ct_repo *repo = made("tiny", NULL);
    ct_tree_add(cx, &repo->changed, "BUILD.bazel", CT_TEXT_FILE, "f()");
    ASSERT_TEXT(item_at(sample_plan("sources: {tiny: src}", graph).served.trees.items[0], "BUILD.bazel"), "f()");
    repo->supply = CT_NOT_SUPPLIED;
    ASSERT_LIST(served_names(sample_plan("sources: {tiny: src}, absent: auto", graph)), "");
}

TEST(a_module_keeps_its_place_in_the_graph_while_its_registry_is_read) {
    made("tiny+", NULL);
    ASSERT_HAS(shown(sample_plan("sources: {tiny: src}", graph).served.flags), "--override_repository=tiny+=");
    ASSERT_HAS(shown(sample_plan("sources: {tiny: src}, absent: auto", graph).served.flags), "--override_module=tiny=");
}

TEST(a_misspelled_source_gets_a_note) {
    made("tiny", NULL);
    ASSERT_HAS(shown(sample_plan("sources: {tniy: src}", graph).notes), "the nearest name that it has is tiny");
}

TEST(a_folder_of_another_version_is_a_fault_that_either_name_waives) {
    put("tiny-1.0/a.c", "");
    ct_repo *repo = made("tiny+", "tiny-2.0");
    ct_graph_add_alias(cx, graph, repo, "com_tiny");
    ASSERT_HAS(shown(sample_plan("sources: {com_tiny: tiny-1.0}", graph).faults),
               "is version 1.0, and the project asks for 2.0");
    ASSERT_LIST(sample_plan("sources: {com_tiny: tiny-1.0}, waive: com_tiny", graph).faults, "");
    ASSERT_LIST(sample_plan("sources: {com_tiny: tiny-1.0}, waive: tiny", graph).faults, "");

    repo->version = "2.0.bcr.1";
    put("src/MODULE.bazel", "module(name = 'tiny', version = '1.9')");
    ASSERT_HAS(shown(sample_plan("sources: {tiny: src}", graph).faults), "is version 1.9");
    put("src/MODULE.bazel", "module(name = 'tiny', version = '0.0.0')");
    ASSERT_LIST(sample_plan("sources: {tiny: src}", graph).faults, "");
}

TEST(the_folder_above_the_strip_prefix_is_refused) {
    put("src/tiny-1.0/a.c", "");
    put("src/tiny2/a.c", "");
    made("tiny", "tiny-1.0");
    ASSERT_HAS(shown(sample_plan("sources: {tiny: src}", graph).faults), "one folder too high");
    ASSERT_LIST(sample_plan("sources: {tiny: src/tiny-1.0}", graph).faults, "");
    made("tiny", "tiny2");
    ASSERT_LIST(sample_plan("sources: {tiny: src}", graph).faults, "");
}

TEST(a_registry_that_is_out_of_reach_may_have_patches) {
    ct_repo *repo = made("tiny+", NULL);
    *repo = (ct_repo){"tiny+", "tiny", .kind = CT_MODULE, .is_unlisted = true};
    put("src/MODULE.bazel", "");
    graph->silent_registry = "https://own";
    ASSERT_HAS(shown(sample_plan("sources: {tiny: src}", graph).faults), "https://own is out of reach");
    ASSERT_LIST(sample_plan("sources: {tiny: src}, skip_patches: tiny", graph).faults, "");
    graph->silent_registry = CT_DEFAULT_REGISTRY;
    ASSERT_HAS(shown(sample_plan("sources: {tiny: src}", graph).notes), "as they are: tiny");
}
