#include "repos/site_sample.h"

static ct_site_repository made(ct_library *library, const char *project) {
    ct_site_request request = {.name = "zip",
                               .references = sample_asked("zip", project),
                               .pinned = "0.9",
                               .toolchain = "@@//tc:",
                               .support = sample_support()};
    return ct_site_repository_make(cx, library, &request);
}

TEST(only_the_librarys_own_headers_are_linked) {
    install_zip("p", "1.0");
    put("p/include/other.h", "");
    ct_tree tree = made(sample_library(ZIP_RECIPE), "").tree;
    ASSERT_TEXT(item_at(tree, "include/zip.h"), "~/p/include/zip.h");
    ASSERT_TEXT(item_at(tree, "include/other.h"), NULL);
    ASSERT_HAS(item_at(tree, "BUILD.bazel"), "crosstie.alias(name = \"zip\", actual = \"//:target.zip\")");
}

TEST(a_missing_label_names_both_versions) {
    install_zip("p", "1.0");
    ct_missing_labels lacking = made(sample_library(ZIP_RECIPE), "f(['@zip//:gone', '@zip//:LICENSE'])").lacking;
    ASSERT_INT(lacking.count, 1);
    ASSERT_HAS(lacking.items[0].error, "@zip//:gone is not in the site's zip 1.0; the project pins 0.9");
}

TEST(the_tools_role_has_its_own_copy) {
    install_zip("p", "1.0");
    install_zip("q", "1.0");
    ct_site_search *search = sample_search();
    search->paths[CT_EXEC].include_dirs = CT_LIST(in_scratch("q/include"));
    ct_tree tree = made(ct_library_find(cx, search, sample_recipe("zip", ZIP_RECIPE), false), "").tree;
    ASSERT_TEXT(item_at(tree, "exec/include/zip.h"), "~/q/include/zip.h");
    ASSERT_HAS(item_at(tree, "BUILD.bazel"), "linkopts = [\"~/q/lib/libzip.so\"]");
    ASSERT_HAS(item_at(tree, "BUILD.bazel"), "crosstie.by_role(name = \"zip\", builds_tools = \"@@//tc:builds_tools\"");
}

TEST(a_programs_script_changes_with_the_program) {
    install_zip("p", "1.0");
    const char *recipe = ZIP_RECIPE "  '//:zipc': {program: zipc}";
    put_script("p/bin/zipc", "true");
    const char *before = item_at(made(sample_library(recipe), "").tree, "programs/zipc.sh");
    ASSERT_HAS(before, "_PATH=~/p/lib\nexec ~/p/bin/zipc \"$@\"");
    put_script("p/bin/zipc", "false");
    ASSERT(!ct_equal(item_at(made(sample_library(recipe), "").tree, "programs/zipc.sh"), before));
}

TEST(starlark_comes_from_the_site_before_the_recipe) {
    install_zip("p", "1.0");
    put("p/share/bazel/zip/a.bzl", "");
    put("zip/a.bzl", "");
    put("zip/sub/b.bzl", "");
    ct_tree tree = made(sample_library(ZIP_RECIPE), "load('@zip//:c.bzl', 'c')").tree;
    ASSERT_HAS(item_at(tree, "a.bzl"), "~/p/share/bazel/zip/a.bzl");
    ASSERT_HAS(item_at(tree, "sub/b.bzl"), "~/zip/sub/b.bzl");
    ASSERT_HAS(item_at(tree, "c.bzl"), "has no Starlark for this rule");
}

TEST(a_library_and_a_pc_file_of_one_name_are_two_targets) {
    install_zip("p", "1.0");
    put("p/lib/pkgconfig/zip.pc", "Cflags: -DFROM_PC\nLibs: -lzip");
    ct_tree tree = made(sample_library(ZIP_RECIPE "  '//:bare': {library: zip}"), "f(['@zip//:bare'])").tree;
    ASSERT_HAS(item_at(tree, "BUILD.bazel"), "FROM_PC");
}

TEST(defines_and_rules_take_placeholders) {
    install_zip("p", "1.0");
    const char *recipe = ZIP_RECIPE "  '//:with_{x}': {defines: 'WITH_{x}'}\n  '//:by_{x}': {rule: '//:r.bzl%{x}'}";
    const char *build =
        item_at(made(sample_library(recipe), "f(['@zip//:with_a', '@zip//:by_b'])").tree, "BUILD.bazel");
    ASSERT_HAS(build, "defines = [\"WITH_a\"]");
    ASSERT_HAS(build, "\nb(name = \"by_b\")");
}
