#include "unit.h"

#include "watch/groups_file.h"

TEST(groups_read_back_whole_or_not_at_all) {
    ct_groups_file written = {.keys[CT_EXEC_HEADERS] = "k"}, read;
    ct_roots *roots = &written.groups.of[CT_EXEC_HEADERS];
    CT_PUSH(cx, roots, (ct_root){CT_MODULE_TREE, "/a b/\"c\"\n", true});
    CT_ADD(cx, &roots->hidden, "end", "google/protobuf");
    CT_ADD(cx, &written.flags, "--a=b c");
    const char *text = ct_groups_file_text(cx, &written);
    put("watched", text);
    ASSERT(ct_groups_file_read(cx, "watched", &read));
    ASSERT_TEXT(ct_groups_file_text(cx, &read), text);
    ASSERT_TEXT(read.groups.of[CT_EXEC_HEADERS].items[0].path, "/a b/\"c\"\n");
    for (size_t length = 0; length + 1 < strlen(text); length++) {
        put("watched", ct_copy(cx, text, length));
        ASSERT(!ct_groups_file_read(cx, "watched", &read));
    }
}
