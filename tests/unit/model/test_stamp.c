#include "unit.h"

#include "base/file.h"
#include "model/stamp.h"

static ct_stamps stamps_of(const char *path) {
    ct_stamps stamps = {0};
    CT_PUSH(cx, &stamps, ct_stamp_file(cx, path));
    return stamps;
}

/* Toolchains that exist hold these very texts. */
TEST(a_stamp_is_the_size_and_a_small_files_crc) {
    put("small", "123456789");
    put("empty", "");
    put("big", ct_format(cx, "%65537s", ""));
    ASSERT_TEXT(ct_stamp_file(cx, "small").stamp, "9-cbf43926");
    ASSERT_TEXT(ct_stamp_file(cx, "empty").stamp, "0-00000000");
    ASSERT_TEXT(ct_stamp_file(cx, "big").stamp, "65537");
    ASSERT_FAILS(ct_stamp_file(cx, "absent"), CT_FAILED, "cannot read absent");
}

TEST(a_changed_or_missing_tool_is_noticed) {
    put("gcc", "one");
    ct_stamps stamps = stamps_of("gcc");
    ct_stamps_verify(cx, stamps, "compiler");
    ASSERT(ct_stamps_have(cx, stamps, in_scratch("gcc")) && !ct_stamps_have(cx, stamps, "."));
    put("gcc", "two");
    ASSERT_FAILS(ct_stamps_verify(cx, stamps, "compiler"), CT_FAILED, "the compiler gcc has changed");
    ct_tree_remove("gcc");
    ASSERT_FAILS(ct_stamps_verify(cx, stamps, "compiler"), CT_FAILED, "the compiler gcc is gone");
}
