#include "unit.h"

#include "bazel/condition.h"

static ct_list met(const char *label, const char *conditions) {
    ct_list all = words(conditions), found = {0};
    CT_EACH(condition, all) {
        ct_list_add_optional(cx, &found, ct_bazel_label_meets(label, condition) ? condition : NULL);
    }
    return found;
}

TEST(versions_compare_by_number) {
    ASSERT_LIST(met("9.10.1", ">9.9.0 >9.10.1 >=9.10.1 <9.10.1 <=9.10.1 <10.0.0 ==9.10.1 !=9.10.1 !=9.10.0 9.10.1"),
                ">9.9.0|>=9.10.1|<=9.10.1|<10.0.0|==9.10.1|!=9.10.0");
}

TEST(a_tilde_allows_later_releases_of_that_line) {
    ASSERT_LIST(met("9.1.2", "~9 ~8 ~9.1 ~9.0 ~9.1.1 ~9.1.3"), "~9|~9.1|~9.1.1");
}

TEST(a_prerelease_comes_before_its_release) {
    ASSERT_LIST(met("9.0.0-pre.2", ">=9.0.0 <9.0.0 >8.7.0"), "<9.0.0|>8.7.0");
}

TEST(a_label_that_is_no_semantic_version_meets_nothing) {
    ASSERT_LIST(met("9.0.0- (@non-git)", ">=1.0.0 !=1.0.0"), "");
    ASSERT_LIST(met("no_version", ">=1.0.0 !=1.0.0"), "");
}
