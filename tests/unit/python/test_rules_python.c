#include "unit.h"

#include "python/rules_python.h"

#define RULE(kind, label) "<rule class=\"" kind "\" location=\"/a/BUILD:1:2\" name=\"" label "\">\n"
#define VALUE(name, value) "  <string name=\"" name "\" value=\"" value "\"/>\n"
#define ANSWERED RULE("toolchain_type", "@bazel_tools//tools/cpp:toolchain_type")
#define OLD_RULES(name) "<source-file location=\"/b\" name=\"" name "//python:BUILD.bazel\">\n"
#define CURRENT_RULES(name, version)                                                                                   \
    OLD_RULES(name)                                                                                                    \
    RULE("toolchain_type", name "//python/cc:toolchain_type")                                                          \
    RULE("toolchain_type", name "//python:exec_tools_toolchain_type")                                                  \
    RULE("string_flag", name "//python/config_settings:py_freethreaded")                                               \
    RULE("flag", name "//python/config_settings:python_version") VALUE("build_setting_default", version)

static ct_python_clues clues_of(int major, const char *file, const char *text) {
    ct_inputs *inputs = CT_NEW(cx, ct_inputs);
    put(file, text);
    return (ct_python_clues){.bazel = {major, 7, ""}, .root_files = ct_root_files_read(cx, inputs, scratch)};
}

static ct_python_project project_of(int major, const char *file, const char *text, const char *answer) {
    ct_python_clues clues = clues_of(major, file, text);
    return ct_python_rules_read(cx, &clues, answer);
}

static bool asks(int major, const char *workspace) {
    ct_python_clues clues = clues_of(major, "WORKSPACE", workspace);
    return ct_python_rules_need_asking(&clues);
}

TEST(bazel_is_asked_only_where_a_macro_or_rules_python_can_be) {
    ASSERT(!asks(7, "load('@bazel_tools//tools/build_defs/repo:http.bzl', 'http_archive')"));
    ASSERT(asks(7, "load('@other//:defs.bzl', 'set_up')"));
    ASSERT(asks(6, "http_archive(name = 'rules_python')"));
    ASSERT(asks(8, ""));
    ASSERT(!asks(9, "load('@other//:defs.bzl', 'set_up')"));
}

TEST(a_failed_download_is_no_answer) {
    ct_python_clues clues = clues_of(7, "WORKSPACE", "load('@rules_python//python:repositories.bzl', 'a')");
    ASSERT(!ct_python_rules_are_answered(cx, &clues, ""));
    ASSERT(!ct_python_rules_are_answered(cx, &clues, ANSWERED));
    ASSERT(ct_python_rules_are_answered(cx, &clues, ANSWERED OLD_RULES("@rules_python")));
}

TEST(the_pin_is_the_toolchain_that_needs_no_flag) {
    const char *answer = ANSWERED RULE("toolchains_repo", "//external:a") VALUE("python_version", "3.9.18")
        VALUE("set_python_version_constraint", "true") RULE("toolchains_repo", "//external:b")
            VALUE("python_version", "3.12.1") RULE("python_repository", "//external:c")
                VALUE("python_version", "3.9.18");
    ASSERT_LIST(project_of(7, "WORKSPACE", "f(python_version = '3.8')", answer).python_pins, "3.12");
}

TEST(the_answer_gives_the_name_and_the_features) {
    ct_python_project current = project_of(7, "MODULE.bazel", "", ANSWERED CURRENT_RULES("@@rules_python~", "3.11"));
    ASSERT_TEXT(current.rules_python, "@@rules_python~");
    ASSERT(current.python_features == CT_RULES_ALL && current.flag_is_free);
    ct_python_project bazels_own = project_of(8, "WORKSPACE", "", ANSWERED CURRENT_RULES("@rules_python", ""));
    ASSERT(current.may_have_toolchains && !bazels_own.may_have_toolchains && !bazels_own.flag_is_free);
    const char *absent = ANSWERED OLD_RULES("@rules_python") RULE("absent", "@rules_python//python/cc:toolchain_type");
    ASSERT_INT(project_of(6, "WORKSPACE", "", absent).python_features, 0);
}

TEST(a_module_pins_by_using_the_extension_even_in_an_included_file) {
    ASSERT(!project_of(9, "MODULE.bazel", "# use_extension('@rules_python//python/extensions:python.bzl')", NULL)
                .default_is_pin);
    put("python.MODULE.bazel", "p = use_extension(\n'@py//python/extensions:python.bzl', 'python')");
    ct_python_project project = project_of(9, "MODULE.bazel", "include('//:python.MODULE.bazel')", NULL);
    ASSERT(project.default_is_pin && !project.flag_is_free);
}

TEST(a_guess_reads_calls_and_not_comments) {
    ct_python_project project =
        project_of(7, "WORKSPACE", "# rules_python, python_version = \"3.8\"\nf(python_version = '3.10.1')", NULL);
    ASSERT_LIST(project.python_pins, "3.10");
    ASSERT(!project.rules_python && !project.python_features);
}

TEST(a_guess_takes_the_features_from_the_least_version) {
    ASSERT_INT(
        project_of(7, "MODULE.bazel", "bazel_dep(name = 'rules_python', version = '0.22.1')", NULL).python_features, 0);
    ASSERT_INT(
        project_of(7, "MODULE.bazel", "bazel_dep(name = 'rules_python', version = '0.31.0')", NULL).python_features,
        CT_RULES_CC_TYPE | CT_RULES_VERSION_FLAG);
    ASSERT_TEXT(project_of(8, "MODULE.bazel", "module(name = 'a')", NULL).rules_python, "@@rules_python+");
}

TEST(a_guess_follows_the_switch_for_modules) {
    ct_python_clues clues = clues_of(8, "MODULE.bazel", "module(name = 'a')");
    clues.flags = CT_LIST("--enable_bzlmod=no");
    ASSERT_TEXT(ct_python_rules_read(cx, &clues, NULL).rules_python, "@rules_python");
}
