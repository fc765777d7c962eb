#include "repos/site_sample.h"

static ct_tree absent(const char *text) {
    ct_references references = sample_asked("a", text);
    return ct_absent_repository(cx, "a", sample_support(), &references, (ct_absence){.why = "gone"});
}

TEST(each_loaded_symbol_gets_the_shape_of_its_use) {
    const char *text = item_at(absent("load('@a//p:d.bzl', 'rule', 'XInfo', 'LIST', 'lib')\nlib.join()"), "p/d.bzl");
    ASSERT_HAS(text, "def rule(*args, **kwargs):");
    ASSERT_HAS(text, "\"XInfo\", _crosstie.provider())");
    ASSERT_HAS(text, "\"LIST\", _crosstie.labels())");
    ASSERT_HAS(text, "_crosstie.struct(join = _lib_0)");
}

TEST(each_label_of_an_absent_repository_fails) {
    ASSERT_HAS(item_at(absent("f(deps = ['@a//p:x'])"), "p/BUILD.bazel"),
               "crosstie.missing(name = \"x\", why = \"gone\"");
}

TEST(an_absent_extension_takes_the_projects_tags) {
    const char *text =
        item_at(absent("module()\ne = use_extension('@a//:e.bzl', 'ext')\ne.tag(n = 1, l = [])"), "e.bzl");
    ASSERT_HAS(text, "ext = module_extension(");
    ASSERT_HAS(text, "(\"tag\", [(\"n\", \"int\"), (\"l\", \"string_list\")])");
}
