#include "bazel/marker.h"
#include "unit.h"

TEST(a_marker_gives_files_in_one_spelling) {
    ct_rule_inputs inputs = {0};
    ct_marker_parse(
        cx, "hash\nENV:A \\0\nFILE://p:a.patch 1\nFILE:@@//b\\sc 2\nFILE:@x//:d 3\nDIRENTS:/etc/e 4\nDIRTREE:@@//t 5\n",
        &inputs);
    ASSERT_LIST(inputs.variables, "A");
    ASSERT_LIST(inputs.files, "//p/a.patch|//b c|x//d");
    ASSERT_LIST(inputs.listings, "/etc/e");
    ASSERT_LIST(inputs.trees, "//t");
}
