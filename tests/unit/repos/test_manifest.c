#include "unit.h"

#include "repos/manifest.h"

TEST(the_manifest_is_all_that_the_root_files_load) {
    put("WORKSPACE", "workspace(name = 'me')\nload('@me//a:one.bzl', 'x')\nload('@other//:o.bzl', 'y')");
    put("a/one.bzl", "load(':two.bzl', 'x')");
    put("a/two.bzl", "load(':one.bzl', 'x')");
    put("a/unused.bzl", "load('@unused//:u.bzl', 'x')");
    put("MODULE.bazel", "include('//:more.MODULE.bazel')");
    put("more.MODULE.bazel", "bazel_dep(name = 'dep')");
    ct_manifest manifest = ct_manifest_read(cx, CT_NEW(cx, ct_inputs), scratch);
    ASSERT_INT(manifest.texts.count, 5);
    ASSERT_LIST(manifest.loaded, "other");
    ASSERT_HAS(manifest.module_text, "bazel_dep");
}
