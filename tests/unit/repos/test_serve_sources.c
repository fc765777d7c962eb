#include "site_sample.h"

static ct_repository_plan plan_for(const char *yaml, const char *attributes) {
    put("src/a.c", "");
    return sample_plan(yaml,
                       workspace_answers(ct_format(cx, "get(name = 'tiny', url = 'https://x/t', %s)", attributes)));
}

TEST(a_folder_gets_the_declared_build_file) {
    ct_tree tree = plan_for("sources: {tiny: src}", "build_file_content = 'f()'").served.trees.items[0];
    ASSERT_TEXT(item_at(tree, "BUILD.bazel"), "f()");
    ASSERT_FAILS(plan_for("sources: {tiny: src}", "build_file = '//:gone'"), CT_BAD_INPUT, "cannot find //:gone");
}

TEST(a_change_that_cannot_be_made_is_not_skipped_in_silence) {
    ASSERT_FAILS(plan_for("sources: {tiny: src}", "patch_cmds = ['rm a.c']"), CT_BAD_INPUT, "with patch_cmds");
    ASSERT_LIST(plan_for("sources: {tiny: src}, waive: tiny", "patch_cmds = ['rm a.c']").served.names, "tiny");
}

TEST(a_misspelled_source_gets_a_note) {
    ASSERT_HAS(shown(plan_for("sources: {tniy: src}", "").notes), "the nearest name that it has is tiny");
}

TEST(a_module_is_waived_by_either_of_its_names) {
    put("src/a.c", "");
    put("ws/MODULE.bazel", "bazel_dep(name = 'tiny', repo_name = 'com_tiny')\n"
                           "single_version_override(module_name = 'tiny', patch_cmds = ['rm a.c'])");
    ct_repo_facts facts = {.has_modules = true};
    ASSERT_LIST(sample_plan("sources: {com_tiny: src}, waive: com_tiny", &facts).served.names, "tiny");
    ASSERT_LIST(sample_plan("sources: {com_tiny: src}, waive: tiny", &facts).served.names, "tiny");
}

TEST(the_folder_above_the_strip_prefix_is_refused) {
    put("src/tiny-1.0/a.c", "");
    put("src/tiny2/a.c", "");
    ASSERT_FAILS(plan_for("sources: {tiny: src}", "strip_prefix = 'tiny-1.0'"), CT_BAD_INPUT, "one folder too high");
    ASSERT_LIST(plan_for("sources: {tiny: src/tiny-1.0}", "strip_prefix = 'tiny-1.0'").served.names, "tiny");
    ASSERT_LIST(plan_for("sources: {tiny: src}", "strip_prefix = 'tiny2'").served.names, "tiny");
}
