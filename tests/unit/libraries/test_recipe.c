#include "repos/site_sample.h"

static void parse(const char *more) { sample_recipe("zip", CT_CONCAT(cx, ZIP_RECIPE, more)); }

TEST(a_recipe_is_named_by_its_file) {
    const ct_recipe *recipe = sample_recipe("zip", ZIP_RECIPE "  '//a/b': headers\n  '//:zip.h': empty\n");
    ASSERT_TEXT(recipe->name, "zip");
    ASSERT_INT(recipe->targets.count, 3);
    ASSERT_LIST(recipe->targets.items[0].libraries, "zip");
    ASSERT_TEXT(recipe->targets.items[1].label, "//a/b:b");
    ASSERT(recipe->targets.items[2].is_empty);
    ct_list captures = {0};
    ASSERT(ct_recipe_serves(cx, recipe, "net_zip", &captures));
    ASSERT(!ct_recipe_serves(cx, recipe, "unzip", &captures));
}

TEST(a_pattern_of_repositories_has_exceptions) {
    const ct_recipe *recipe = sample_recipe(
        "py", "repositories: ['py_{minor}']\nexcept: ['{any}_toolchains']\ntargets: {'//:py': {program: .}}\n");
    ASSERT(ct_recipe_serves(cx, recipe, "py_12_host", &(ct_list){0}));
    ASSERT(!ct_recipe_serves(cx, recipe, "py_12_toolchains", &(ct_list){0}));
}

TEST(a_malformed_recipe_is_refused_with_its_line) {
    ASSERT_FAILS(parse("need: [a]"), CT_BAD_INPUT,
                 "zip.yaml:6: need is an unknown key\n  the nearest known key is needs");
    ASSERT_FAILS(parse("  '//:a': {libary: a}"), CT_BAD_INPUT, "the nearest known key is library");
    ASSERT_FAILS(parse("  a: headers"), CT_BAD_INPUT, "zip.yaml:6: a is not a label");
    ASSERT_FAILS(parse("  '//:a': a"), CT_BAD_INPUT, "does not say what it is");
    ASSERT_FAILS(parse("  '//:a': {library: '{name}'}"), CT_BAD_INPUT, "{name} stands for nothing");
    ASSERT_FAILS(parse("  '//:a': {program: ../sh}"), CT_BAD_INPUT, "inside the library's own folders");
    ASSERT_FAILS(parse("  '//:a': {rule: '//:a.bzl%x()'}"), CT_BAD_INPUT, "names a macro");
    ASSERT_FAILS(parse("format: 2"), CT_BAD_INPUT, "install a newer crosstie");
    ASSERT_FAILS(sample_recipe("zip", "repositories: zip"), CT_BAD_INPUT, "has no targets");
}

TEST(a_key_that_a_target_would_not_use_is_refused) {
    ASSERT_FAILS(parse("  '//:a': {program: a, deps: '//:zip'}"), CT_BAD_INPUT,
                 "zip.yaml:6: //:a has both program and deps");
    ASSERT_FAILS(parse("  '//:a': {library: a, alias: '//:zip'}"), CT_BAD_INPUT, "has both library and alias");
    parse("  '//:a': {python: a}\n  '//:b': {library: b, defines: B}");
}
