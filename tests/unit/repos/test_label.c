#include "unit.h"

#include "repos/label.h"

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
