#include "unit.h"

#include "libraries/library_version.h"

TEST(a_release_is_read_from_a_name) {
    ASSERT_TEXT(ct_version_in(cx, "zlib-1.2.13.tar.gz"), "1.2.13");
    ASSERT_TEXT(ct_version_in(cx, "re2-2023-03-01"), "2023-03-01");
    ASSERT_TEXT(ct_version_in(cx, "/v3.21.9.zip"), "3.21.9");
    ASSERT_TEXT(ct_version_in(cx, "libprotoc 3.21.12\n"), "3.21.12");
}

TEST(a_commit_is_no_release) {
    ASSERT_TEXT(ct_version_in(cx, "abseil-cpp-273292d1cfc0a94a65082ee350509af1d113344d"), NULL);
    ASSERT_TEXT(ct_version_in(cx, "lib-12ab34c"), NULL);
    ASSERT_TEXT(ct_version_in(cx, "main.zip"), NULL);
}

TEST(releases_compare_by_number) {
    ASSERT_INT(ct_version_compare("1.2.9", "1.2.13", 0), CT_OLDER);
    ASSERT_INT(ct_version_compare("1.3", "1.3.1.bcr.5", 0), CT_OLDER);
    ASSERT_INT(ct_version_compare("20230301", "2022-12-01", 0), CT_NEWER);
    ASSERT_INT(ct_version_compare("3.21.12", "29.0", 2), CT_OLDER);
    ASSERT_INT(ct_version_compare("5.29.3", "29.0", 2), CT_NEWER);
    ASSERT_INT(ct_version_compare("10.0.0", "2023-03-01", 0), CT_INCOMPARABLE);
    ASSERT_INT(ct_version_compare(NULL, "1", 0), CT_INCOMPARABLE);
    ASSERT_TEXT(ct_version_unpack(cx, "3021012", 3), "3.21.12");
}

TEST(versions_compare_as_their_authors_mean_them) {
    ct_list rising = words("1.1.0 1.1.0.bcr.20250205 1.1.1 1.1.1k 1.1.1w 1.3 1.3.1 2.0.0-rc1 2.0");
    for (size_t i = 1; i < rising.count; i++) {
        ASSERT_INT(ct_version_compare(rising.items[i - 1], rising.items[i], 0), CT_OLDER);
    }
    ASSERT_INT(ct_version_compare("1.3.0", "1.3.bcr.4", 0), CT_SAME);
    ASSERT_INT(ct_version_compare("1_74", "1.74.0", 0), CT_SAME);
    ASSERT_INT(ct_version_compare("3.4", "0.0.0-20250527-abc", 0), CT_INCOMPARABLE);
}
