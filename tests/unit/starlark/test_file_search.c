#include "unit.h"

#include <unistd.h>

#include "base/file.h"
#include "starlark/file_search.h"

TEST(only_the_projects_starlark_is_found) {
    ct_list paths = CT_LIST("ws/BUILD", "ws/a/b.bzl", "ws/a/x.BUILD.tpl", "ws/a/main.c", "ws/.git/BUILD",
                            "ws/venv/pyvenv.cfg", "ws/venv/BUILD", "out/BUILD");
    CT_EACH(path, paths) {
        put(path, "");
    }
    ASSERT(symlink("../out", "ws/bazel-out") == 0 && symlink("..", "ws/a/loop") == 0);
    ASSERT_TEXT(shown(ct_starlark_files(cx, CT_NEW(cx, ct_inputs), in_scratch("ws"))),
                "~/ws/BUILD|~/ws/a/b.bzl|~/ws/a/x.BUILD.tpl");
}

TEST(ignored_folders_and_symlinks_to_other_places_are_not_walked) {
    put("ws/.bazelignore", "# big\r\nvendor/all\r\n");
    put("ws/vendor/all/BUILD", ""), put("ws/vendor/BUILD", ""), put("disk/deep/BUILD", ""), put("package/BUILD", "");
    ct_file_symlink(cx, "../disk", "ws/data");
    ct_file_symlink(cx, "../package", "ws/taken");
    ASSERT_TEXT(shown(ct_starlark_files(cx, &(ct_inputs){0}, in_scratch("ws"))), "~/ws/taken/BUILD|~/ws/vendor/BUILD");
}
