#include "unit.h"

#include "model/toolchain.h"

TEST(a_drop_pattern_is_a_glob_or_a_directory) {
    ct_list patterns = CT_LIST("-march=*", "/opt/old");
    ASSERT(ct_is_dropped(patterns, "-march=native") && ct_is_dropped(patterns, "/opt/old/include"));
    ASSERT(!ct_is_dropped(patterns, "/opt/older") && !ct_is_dropped(patterns, NULL));
}

TEST(traits_are_named_and_unknown_names_are_ignored) {
    unsigned traits = CT_TRAIT_INDIRECT | CT_TRAIT_NO_CXX_MODULES;
    ASSERT_LIST(ct_trait_names(cx, traits), "indirect|no-cxx-modules");
    ASSERT_INT(ct_traits_named(CT_LIST("no-cxx-modules", "unknown", "indirect")), traits);
}

TEST(a_field_with_no_origin_goes_by_its_name) {
    ct_compilers compilers = {.origins[CT_FIELD_CC] = "CC"};
    ASSERT_TEXT(ct_compilers_origin(&compilers, CT_FIELD_CC), "CC");
    ASSERT_TEXT(ct_compilers_origin(&compilers, CT_FIELD_CUDA_PATH), "cuda.path");
    for (size_t i = 0; i < CT_FIELD_COUNT; i++) {
        ASSERT(ct_field_names[i]);
    }
}
