#include "repos/site_sample.h"

static ct_tree absent(const char *text) {
    ct_references references = sample_asked("a", text);
    return ct_absent_repository(cx, "a", sample_support(), &references, (ct_absence){.why = "gone"});
}

static const char *defined(const char *symbol, const char *use) {
    return item_at(absent(ct_format(cx, "load('@a//p:d.bzl', '%s')\n%s", symbol, use)), "p/d.bzl");
}

TEST(each_loaded_symbol_gets_the_shape_of_its_use) {
    ASSERT_HAS(defined("some_rule", "some_rule(name = 'x')"), "is_macro = False, value_in = [], named_value_in = [])");
    ASSERT_HAS(defined("tests", "tests(srcs = ['x'])"), "is_macro = True, value_in = []");
    ASSERT_HAS(defined("jar", "filegroup(srcs = [jar('a')])"), "shape = \"label\"");
    ASSERT_HAS(defined("XInfo", ""), "XInfo = _absent.provider()");
    ASSERT_HAS(defined("DEPS", "cc_library(deps = DEPS)"), "DEPS = _absent.constant(_ABSENCE, \"labels\")");
    ASSERT_HAS(defined("OPTS", "cc_library(copts = ['-g'] + OPTS)"), "OPTS = _absent.constant(_ABSENCE, \"select\")");
    ASSERT_HAS(defined("lib", "lib.group(name = 'x')"), "lib = _absent.struct(_ABSENCE, {\"group\": _lib_0})");
}

TEST(no_symbol_is_given_a_value) {
    ASSERT_LACKS(defined("FAST", "x = 1 if FAST else 0"), "FAST");
    ASSERT_LACKS(defined("version", "genrule(cmd = 'echo %s' % version)"), "version");
    ASSERT_HAS(defined("is_debug", "x = 1 if is_debug() else 0"), "value_in = [\"*\"]");
    ASSERT_HAS(defined("features", "x = 1 if features.cc.new else 0"), "{\"cc\": _absent.struct(_ABSENCE, {})}");
}

TEST(what_is_only_set_or_registered_does_not_fail) {
    ct_references references = sample_asked("a", "module()\nregister_toolchains('@a//t:one')");
    ct_tree tree = ct_absent_repository(cx, "a", sample_support(), &references,
                                        (ct_absence){"gone", .flags = words("//f:on //f:level=")});
    ASSERT_HAS(item_at(tree, "t/BUILD.bazel"), "absent.toolchain(name = \"one\")");
    ASSERT_HAS(item_at(tree, "f/BUILD.bazel"), "absent.flag(name = \"on\", why = \"gone\", has_value = False)");
    ASSERT_HAS(item_at(tree, "f/BUILD.bazel"), "absent.flag(name = \"level\", why = \"gone\", has_value = True)");
}

TEST(each_label_of_an_absent_repository_fails) {
    ASSERT_HAS(item_at(absent("f(deps = ['@a//p:x'])"), "p/BUILD.bazel"),
               "absent.missing(name = \"x\", why = \"gone\"");
}

TEST(an_absent_extension_takes_the_projects_tags) {
    const char *text =
        item_at(absent("module()\ne = use_extension('@a//:e.bzl', 'ext')\ne.tag(n = 1, l = [])"), "e.bzl");
    ASSERT_HAS(text, "ext = module_extension(");
    ASSERT_HAS(text, "(\"tag\", [(\"n\", \"int\"), (\"l\", \"string_list\")])");
}
