#include "repos/site_sample.h"

#include <unistd.h>

TEST(folders_are_searched_in_order_and_known_by_any_name) {
    ct_inputs inputs = {0};
    put("p/lib/liba1.so", "");
    put("q/lib/liba1.so", "");
    put("q/lib/liba2.so", "");
    ASSERT(symlink("q/lib", "alias") == 0);
    ASSERT_TEXT(ct_dirs_find(cx, &inputs, sample_dirs("lib"), "liba1.so"), in_scratch("p/lib/liba1.so"));
    ASSERT_TEXT(ct_dirs_find(cx, &inputs, sample_dirs("lib"), "libb.so"), NULL);
    ASSERT(ct_dirs_have(cx, &inputs, sample_dirs("lib"), in_scratch("alias")));
    ASSERT_LIST(ct_dir_matches(cx, &inputs, in_scratch("q"), "lib/liba*.so"), "lib/liba1.so|lib/liba2.so");
}
