#include "repos/site_sample.h"

#include "base/file.h"
#include "package/mirror.h"

TEST(a_top_folder_with_a_change_can_be_walked_without_following_symlinks) {
    put("repo/overlay/a/BUILD", "old");
    put("repo/overlay/b/BUILD", "");
    put("repo/code/c.c", "");
    ct_dir_make(cx, in_scratch("repo/overlay/empty"));
    ct_mirror mirror = {in_scratch("repo"), .is_deep_at_changes = true};
    ct_tree_add(cx, &mirror.changed, "overlay/a/BUILD", CT_TEXT_FILE, "new");
    ct_tree tree = ct_mirror_tree(cx, &(ct_inputs){0}, &mirror);
    ASSERT_TEXT(item_at(tree, "overlay/a/BUILD"), "new");
    ASSERT_TEXT(item_at(tree, "overlay/b/BUILD"), "~/repo/overlay/b/BUILD");
    ASSERT_TEXT(item_at(tree, "overlay/empty"), "~/repo/overlay/empty");
    ASSERT_TEXT(item_at(tree, "code"), "~/repo/code");
    ASSERT_INT(tree.count, 4);
}
