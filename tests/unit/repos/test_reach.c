#include "unit.h"

#include "repos/reach.h"

TEST(a_query_gives_repositories_and_one_label_a_package) {
    ct_reach reach = {0};
    ct_list samples = ct_reach_add_labels(cx, &reach,
                                          "//a:b (9f1)\n//a:c (null)\n@//d:e (9f1)\n@@zlib+//:z (9f1)\n"
                                          "@@lib++ext+made//p:q (null)\n@zlib//:y\n");
    ASSERT_LIST(reach.built, "made|zlib");
    ASSERT(ct_map_get(&reach.labels, "made//p:q"));
    ASSERT_INT(samples.count, 5);
}
