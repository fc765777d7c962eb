#include "unit.h"

#include "compdb/defaults.h"

TEST(the_standard_comes_from_the_macros) {
    ASSERT_TEXT(ct_standard_of_macros(cx, "#define __cplusplus 201703L\n"), "-std=gnu++17");
    ASSERT_TEXT(ct_standard_of_macros(cx, "#define __cplusplus 201709L\n#define __STRICT_ANSI__ 1\n"), "-std=c++2a");
    ASSERT_TEXT(ct_standard_of_macros(cx, "#define __STDC_VERSION__ 202311L\n"), "-std=gnu2x");
    ASSERT_TEXT(ct_standard_of_macros(cx, "#define __STDC__ 1\n"), NULL);
}
