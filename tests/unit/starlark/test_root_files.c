#include "unit.h"

#include "starlark/root_files.h"

TEST(the_manifest_is_all_that_the_root_files_load) {
    put("WORKSPACE", "workspace(name = 'me')\nload('@me//a:one.bzl', 'x')\nload('@other//:o.bzl', 'y')");
    put("a/one.bzl", "load(':two.bzl', 'x')");
    put("a/two.bzl", "load(':one.bzl', 'x')");
    put("a/unused.bzl", "load('@unused//:u.bzl', 'x')");
    put("MODULE.bazel", "include('//:more.MODULE.bazel')");
    put("more.MODULE.bazel", "bazel_dep(name = 'dep')");
    ct_root_files root_files = ct_root_files_read(cx, CT_NEW(cx, ct_inputs), scratch);
    ASSERT_INT(root_files.texts.count, 5);
    ASSERT_LIST(root_files.loaded, "other");
    ASSERT_HAS(root_files.module_text, "bazel_dep");
}
