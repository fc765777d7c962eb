#include "site_sample.h"

static enum ct_way way_of_zip(const char *yaml) {
    ct_repo_graph *graph = empty_graph(false);
    add_download(graph, "zip", "1.0")->supply = CT_SUPPLIED_BY_RULE;
    ct_repository_plan plan = sample_plan(yaml, graph);
    return ct_repository_plan_find(&plan, "zip")->way;
}

TEST(sources_come_before_the_site_and_that_before_absent) {
    install_zip("p", "1.0");
    put("src/a", "");
    ASSERT_INT(way_of_zip("absent: zip, site: zip, sources: {zip: src}"), CT_BY_SOURCES);
    ASSERT_INT(way_of_zip("absent: zip, site: zip"), CT_BY_SITE);
    ASSERT_INT(way_of_zip("absent: zip"), CT_AS_ABSENT);
}

TEST(each_kind_of_repository_gets_its_own_flag) {
    install_zip("p", "1.0");
    ct_repo_graph *graph = empty_graph(true);
    add_download(graph, "zip+", "1.0");
    add_download(graph, "lib++ext+made", NULL);
    add_download(graph, "gone+", "1.0")->is_pruned = true;
    const char *flags = shown(sample_plan("site: zip, absent: [made, gone]", graph).served.flags);
    ASSERT_HAS(flags, "--override_module=zip=/tc/");
    ASSERT_HAS(flags, "--override_repository=lib++ext+made=/tc/");
    ASSERT_LACKS(flags, "net_zip");
    ASSERT_LACKS(flags, "gone");
}

TEST(a_stand_in_holds_the_other_modules_at_their_selected_versions) {
    install_zip("p", "1.0");
    ct_repo_graph *graph = empty_graph(true);
    add_download(graph, "zip+", "1.0");
    add_download(graph, "other+", "2.5");
    ASSERT_TEXT(item_at(sample_plan("site: zip", graph).served.trees.items[0], "MODULE.bazel"),
                "module(name = \"zip\")\nbazel_dep(name = \"other\", version = \"2.5\", repo_name = None)\n");
}
