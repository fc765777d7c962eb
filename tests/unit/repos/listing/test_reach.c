#include "repos/site_sample.h"

TEST(a_query_gives_repositories_and_one_label_a_package) {
    ct_reach reach = {0};
    ct_repo_graph *graph = empty_graph(true);
    add_download(graph, "zlib+", NULL);
    ct_list samples = ct_reach_add_labels(cx, &reach, graph,
                                          "//a:b (9f1)\n//a:c (null)\n@//d:e (9f1)\n@@zlib+//:z (9f1)\n"
                                          "@@lib++ext+made//p:q (null)\n@zlib//:y\n");
    ASSERT_LIST(reach.canonicals, "zlib+|lib++ext+made");
    ASSERT(ct_map_get(&reach.labels, "zlib+//:y"));
    ASSERT_INT(samples.count, 5);
}
