#include "unit.h"

#include "starlark/label.h"

static const char *parts(const char *text) {
    ct_label label;
    if (!ct_label_parse(cx, text, &label)) {
        return NULL;
    }
    return CT_CONCAT(cx, label.repository ? label.repository : "-", "|", label.package ? label.package : "-", "|",
                     label.name);
}

TEST(a_label_has_its_short_forms) {
    ASSERT_TEXT(parts("@zlib"), "zlib||zlib");
    ASSERT_TEXT(parts("@@abseil-cpp+//absl/strings"), "abseil-cpp+|absl/strings|strings");
    ASSERT_TEXT(parts("@//a:b/c.h"), "|a|b/c.h");
    ASSERT_TEXT(parts("//:grpc++"), "-||grpc++");
    ASSERT_TEXT(parts(":a"), "-|-|a");
}

TEST(a_label_cannot_lead_out_of_its_repository) {
    ct_list texts = CT_LIST("@a//..:b", "@a//b:../c", "@a//b//c:d", "@a//:", "@a//%s:b", "@a b", "//a:b\"c");
    CT_EACH(text, texts) {
        ASSERT_TEXT(parts(text), NULL);
    }
}

TEST(a_canonical_name_has_a_plain_one_on_every_bazel) {
    ct_list names = CT_LIST("zlib", "zlib~", "zlib+", "zlib~1.3", "zlib~override", "g~override~ext~zlib", "g~~ext~zlib",
                            "g++ext+zlib", "+_repo_rules+zlib", "_main~_repo_rules~zlib");
    CT_EACH(name, names) {
        ASSERT_TEXT(ct_canonical_plain_name(cx, name), "zlib");
    }
}
