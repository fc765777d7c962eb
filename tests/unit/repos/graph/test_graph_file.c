#include "repos/site_sample.h"

#include "repos/graph/graph_file.h"

TEST(a_graph_comes_back_as_it_was_saved) {
    ct_repo_graph *graph = empty_graph(true), loaded;
    graph->install_base = scratch;
    ct_repo *repo = add_download(graph, "zip+", "1.0");
    ct_graph_add_alias(cx, graph, repo, "net_zip");
    repo->supply = CT_SUPPLIED_BY_RULE;
    ct_tree_add_bytes(cx, &repo->changed, "blob", (ct_buffer){"a\0b", .length = 3}, true);
    ct_repo_graph_save(cx, scratch, "id", graph);

    ASSERT_TEXT(ct_repo_graph_load(cx, scratch, &loaded), "id");
    ASSERT_LIST(ct_graph_named(cx, &loaded, "net_zip"), "zip+");
    repo = ct_graph_find(&loaded, "zip+");
    ASSERT(loaded.has_modules && repo->is_unavailable && repo->kind == CT_MODULE &&
           repo->supply == CT_SUPPLIED_BY_RULE);
    ASSERT(memcmp(ct_item_bytes(cx, &repo->changed.items[0]).data, "a\0b", 3) == 0);
}

TEST(a_name_means_what_the_project_sees_before_other_modules_repositories) {
    ct_repo_graph *graph = empty_graph(true);
    ct_graph_add(cx, graph, "rpc++deps+zip");
    ASSERT_LIST(ct_graph_named(cx, graph, "zip"), "rpc++deps+zip");
    ct_graph_add(cx, graph, "zip+");
    ASSERT_LIST(ct_graph_named(cx, graph, "zip"), "zip+");
    ASSERT_LIST(ct_graph_named(cx, graph, "rpc++deps+zip"), "rpc++deps+zip");
}
