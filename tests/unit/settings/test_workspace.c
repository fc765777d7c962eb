#include "unit.h"

#include "base/file.h"
#include "model/names.h"
#include "settings/workspace.h"

static ct_workspace locate(const char *out) {
    put("ws/MODULE.bazel", "");
    put("ws/sub/BUILD", "");
    return ct_workspace_locate(cx, in_scratch("ws/sub"), out, false);
}

TEST(the_root_is_the_nearest_directory_with_a_marker_file) {
    put("WORKSPACE", "");
    ct_dir_make(cx, "ws/sub/WORKSPACE");
    ct_workspace workspace = locate(NULL);
    ASSERT_TEXT(workspace.root, in_scratch("ws"));
    ASSERT_TEXT(workspace.package_dir, in_scratch("ws/crosstie_toolchain"));
    ASSERT_TEXT(ct_workspace_label(cx, &workspace, "cc"), "//crosstie_toolchain:cc");
    ASSERT_FAILS(ct_workspace_locate(cx, "/", NULL, false), CT_BAD_INPUT, "/ is not in a Bazel workspace");
}

TEST(out_is_a_label_or_a_path_that_may_have_symlinks) {
    ASSERT_TEXT(locate("//tools/ours").package, "tools/ours");
    ASSERT_TEXT(locate("ours/").package, "sub/ours");
    ct_file_symlink(cx, "ws", "alias");
    ASSERT_TEXT(locate(in_scratch("alias/new/ours")).package, "new/ours");
    ct_workspace workspace = locate("../ours");
    ASSERT(ct_workspace_is_package(cx, &workspace, in_scratch("alias/ours")));
    ASSERT(!ct_workspace_is_package(cx, &workspace, in_scratch("ws/sub/ours")));
}

TEST(out_must_be_a_package_that_is_free_or_ours) {
    ASSERT_FAILS(locate(".."), CT_BAD_INPUT, "--out .. is not a package of the workspace");
    ASSERT_FAILS(locate("../../outside"), CT_BAD_INPUT, "is not a package of the workspace");
    ASSERT_FAILS(locate("a b"), CT_BAD_INPUT, "cannot be part of a label");
    ASSERT_FAILS(locate("//a:b"), CT_BAD_INPUT, "cannot be part of a label");
    ASSERT_FAILS(locate("BUILD"), CT_BAD_INPUT, "BUILD is not crosstie's");
    ASSERT_FAILS(locate("//sub"), CT_BAD_INPUT, "sub is not crosstie's");
    put("ws/sub/" CT_PACKAGE_MARKER, "");
    ASSERT_TEXT(locate("//sub").package, "sub");
    ASSERT_TEXT(ct_workspace_locate(cx, in_scratch("ws"), "/repository", true).package_dir, "/repository");
}
