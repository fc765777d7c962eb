#include "sample.h"

#include "base/env.h"

static const ct_scope exec_alone = {CT_EXEC, false}, exec_inheriting = {CT_EXEC, true};
static ct_inputs inputs;
static ct_settings settings;

static void load(const char *yaml, const char *env) { settings = sample_settings(&inputs, yaml, env); }

static void give_option(const char *name, const char *value) {
    ct_yaml_doc_add(cx, &settings.options, name, CT_YAML_SEQUENCE, items_of(value));
}

/* Like "-O2|-g from CFLAGS". */
static const char *got(ct_scope scope, enum ct_key_id id) {
    ct_setting setting = ct_settings_get(cx, &settings, &inputs, scope, &ct_keys[id]);
    return setting.origin.kind == CT_UNSET ? "unset"
                                           : CT_CONCAT(cx, shown(setting.values), " from ", setting.origin.text);
}

TEST(an_option_beats_the_file_which_beats_the_variables) {
    load("", "PYTHON_BIN_PATH=|PYTHON=second");
    ASSERT_TEXT(got(CT_TARGET_SCOPE, CT_KEY_PYTHON), "second from PYTHON");
    load("", "PYTHON=second|PYTHON_BIN_PATH=first");
    ASSERT_TEXT(got(CT_TARGET_SCOPE, CT_KEY_PYTHON), "first from PYTHON_BIN_PATH");
    load("python: {interpreter: file}", "PYTHON_BIN_PATH=first");
    ASSERT_TEXT(got(CT_TARGET_SCOPE, CT_KEY_PYTHON), "file from python.interpreter in crosstie.yaml");
    give_option("python.interpreter", "option");
    ASSERT_TEXT(got(CT_TARGET_SCOPE, CT_KEY_PYTHON), "option from --python");
}

TEST(an_empty_list_replaces_a_variable_and_no_value_does_not) {
    load("target:\n  cflags: []\n  cxxflags:\n", "CFLAGS=-O1|CXXFLAGS=-O2 -g");
    ASSERT_TEXT(got(CT_TARGET_SCOPE, CT_KEY_CFLAGS), " from target.cflags in crosstie.yaml");
    ASSERT_TEXT(got(CT_TARGET_SCOPE, CT_KEY_CXXFLAGS), "-O2|-g from CXXFLAGS");
}

TEST(exec_inherits_only_what_it_leaves_unset) {
    load("target: {cflags: -O1}", "CFLAGS_FOR_BUILD=-O0|LDFLAGS=-s");
    ASSERT_TEXT(got(exec_inheriting, CT_KEY_CFLAGS), "-O0 from CFLAGS_FOR_BUILD");
    ASSERT_TEXT(got(exec_inheriting, CT_KEY_LDFLAGS), "-s from LDFLAGS");
    ASSERT_TEXT(got(exec_alone, CT_KEY_LDFLAGS), "unset");
}

TEST(prefixes_add_up_with_the_options_first) {
    load("target: {prefixes: [/file, /both]}\nexec: {prefixes: /exec}", "");
    give_option("target.prefixes", "/both|/option");
    ASSERT_LIST(ct_settings_gather(cx, &settings, exec_inheriting, CT_KEY_PREFIXES), "/exec|/both|/option|/file");
    ASSERT_LIST(ct_settings_gather(cx, &settings, exec_alone, CT_KEY_PREFIXES), "/exec");
}

TEST(programs_in_the_file_start_from_its_directory) {
    put_script("tools/gcc", "");
    load("target: {cc: bin/launcher tools/gcc -B a/b}", "");
    ASSERT_HAS(got(CT_TARGET_SCOPE, CT_KEY_CC), "~/bin/launcher|~/tools/gcc|-B|a/b from");
}

TEST(the_toolchain_is_forced_unless_the_file_says_no) {
    load("", "");
    ASSERT(ct_settings_forces(cx, &settings));
    load("bazel: {force: no}", "");
    ASSERT(!ct_settings_forces(cx, &settings));
}

TEST(keep_adds_up_and_set_wins) {
    load("env: {keep: [B_*, TZ], set: {TZ: UTC, CFLAGS: -DSET}}", "TZ=shell|B_1=b|A_1=a|OTHER=o|CFLAGS=-DSHELL");
    give_option("env.keep", "A_*");
    ASSERT_LIST(ct_settings_variables(cx, &settings, settings.env, (ct_list){0}), "A_1=a|B_1=b|CFLAGS=-DSET|TZ=UTC");
    ASSERT_TEXT(got(CT_TARGET_SCOPE, CT_KEY_CFLAGS), "-DSET from CFLAGS");
    ASSERT_LIST(settings.recorded, "TZ=shell|B_1=b|CFLAGS=-DSHELL");
    ASSERT_FAILS(load("env: {keep: [MINE=1]}", ""), CT_BAD_INPUT, "values go in env.set");
}

TEST(bazels_flags_change_our_variables_but_not_path) {
    inputs.start_dir = scratch;
    settings = ct_settings_load(cx, &inputs, scratch, &(ct_settings_options){0}, CT_LIST("CC=shell", "PATH=/shell"),
                                CT_LIST("CC=bazel", "PATH=/bazel", "OTHER=1"));
    ASSERT_TEXT(ct_env_get(settings.env, "CC"), "bazel");
    ASSERT_TEXT(ct_env_get(settings.env, "PATH"), "/shell");
    ASSERT_TEXT(ct_env_get(settings.env, "OTHER"), NULL);
}

TEST(a_replay_takes_our_variables_from_the_record_alone) {
    ct_settings_options options = {.replays = true, .recorded = CT_LIST("CC=recorded")};
    inputs.start_dir = scratch;
    settings =
        ct_settings_load(cx, &inputs, scratch, &options, CT_LIST("CC=caller", "CFLAGS=-g", "HOME=/home"), (ct_list){0});
    ct_list_sort(settings.env);
    ASSERT_LIST(settings.env, "CC=recorded|HOME=/home");
}
