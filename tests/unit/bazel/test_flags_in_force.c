#include "sample.h"

#include "bazel/argv.h"
#include "bazel/flags_in_force.h"

static ct_list found(const char *rc_text, const char *flags, const char *name) {
    ct_rc rc = sample_rc(rc_text, "");
    ct_flag_sources sources = ct_flags_in_force(cx, &rc, scratch, "linux", "build", words(flags));
    ct_found_flags all = ct_flags_find(cx, sources, words(name));
    ct_list texts = {0};
    CT_EACH_ITEM(ct_found_flag, flag, all) {
        ct_list_add(cx, &texts, CT_CONCAT(cx, flag->text, " in ", flag->place));
    }
    return texts;
}

TEST(a_config_brings_the_configs_that_it_names) {
    const char *rc = "build:c --cpu c\nbuild:b --config=c\ncommon:a --config=b\nbuild:d --cpu=d\nquery --cpu=q\n";
    ASSERT_LIST(found(rc, "", "--cpu"), "");
    ASSERT_LIST(found(rc, "--config a --cpu=own", "--cpu"),
                "--cpu=c in .bazelrc:1 (build:c)|--cpu=own in the command line");
}

static ct_list values(const char *rc_text, const char *command, const char *flags) {
    ct_rc rc = sample_rc(rc_text, "");
    ct_flag_sources sources = ct_flags_in_force(cx, &rc, scratch, "linux", command, words(flags));
    return ct_bazel_flag_values(cx, ct_flags_for_repositories(cx, sources), "--repo_env");
}

TEST(flags_come_in_bazels_order_and_not_in_the_files) {
    ASSERT_LIST(values("test --repo_env=t\nbuild --repo_env=b\ncommon --repo_env=c\n", "test", ""), "c|b|t");
    const char *rc = "build:a --repo_env=a\nbuild:b --repo_env=b1 --config=a --repo_env=b2\nbuild --repo_env=plain\n";
    ASSERT_LIST(values(rc, "build", "--config=a"), "plain|a");
    ASSERT_LIST(values(rc, "build", "--repo_env=1 --config b --repo_env=2"), "plain|1|b1|a|b2|2");
    ASSERT_LIST(values(rc, "build", "--config=b --config=a"), "plain|b1|a|b2|a");
    ASSERT_LIST(values(rc, "run", "//:x -- --config=a"), "plain");
    ASSERT_LIST(values("build:a --config=a --repo_env=a\n", "build", "--config=a"), "a");
}

TEST(the_systems_own_config_applies_once_it_is_enabled) {
    const char *rc = "build:linux --cpu=l\nbuild:macos --cpu=m\n";
    ASSERT_LIST(found(rc, "", "--cpu"), "");
    ASSERT_LIST(found(rc, "--enable_platform_specific_config", "--cpu"), "--cpu=l in .bazelrc:1 (build:linux)");
    ASSERT_LIST(found(rc, "--enable_platform_specific_config=true", "--cpu"), "--cpu=l in .bazelrc:1 (build:linux)");
    ASSERT_LIST(found(rc, "--enable_platform_specific_config=false", "--cpu"), "");
    ASSERT_LIST(found(rc, "--enable_platform_specific_config --noenable_platform_specific_config", "--cpu"), "");
}

TEST(a_switch_does_not_take_the_next_flag_as_its_value) {
    ASSERT_LIST(found("", "--incompatible_a -k", "--incompatible_a"), "--incompatible_a in the command line");
}

TEST(a_switch_is_found_wherever_it_stands) {
    ASSERT_LIST(found("", "//:a --norun", "--norun"), "--norun in the command line");
    ASSERT_LIST(found("", "--incompatible_a //:a", "--incompatible_a"), "--incompatible_a in the command line");
    ASSERT_LIST(found("", "--run=false //:a", "--run"), "--run=false in the command line");
    ASSERT_LIST(found("", "//:a -- --norun", "--norun"), "");
}

static ct_list changes(const char *rc_text, const char *args, const char *caller_env) {
    ct_rc rc = sample_rc(rc_text, "");
    return sorted(ct_flags_env(cx, &rc, words(args), words(caller_env)));
}

TEST(variables_come_from_the_command_line_and_jaxs_rc_file) {
    ASSERT_LIST(changes("build --repo_env=RC=1", "--repo_env=A=repo --action_env A=action --action_env=B", ""),
                "A=repo");
    put(".jax_configure.bazelrc", "build --repo_env=A=jax --repo_env=B=jax");
    ASSERT_LIST(changes("import %workspace%/.jax_configure.bazelrc", "--repo_env=B=own", ""), "A=jax|B=own");
}

TEST(another_c_compiler_unsets_the_shells_cxx) {
    ASSERT_LIST(changes("", "--repo_env=CC=clang", "CC=gcc CXX=g++"), "CC=clang|CXX=");
    ASSERT_LIST(changes("", "--repo_env=CC=/usr/bin/gcc", "CC=gcc CXX=g++"), "CC=/usr/bin/gcc");
    ASSERT_LIST(changes("", "--repo_env=CC=clang --repo_env=CXX=clang++", "CC=gcc"), "CC=clang|CXX=clang++");
}

TEST(starlark_flags_give_their_labels) {
    ct_flag_source source = {
        words(
            "build --@a//:b=1 --no@c//:d --//e --nobuild --flag_alias=north=@f//:g --flag_alias=unused=@h//:i --north"),
        .place = ""};
    ASSERT_LIST(ct_flags_starlark_labels(cx, (ct_flag_sources){&source, .count = 1}), "@a//:b=|@c//:d|//e|@f//:g");
}

TEST(a_query_gets_action_env_where_it_reaches_repository_rules) {
    ct_list flags = words("--repo_env=A=1 --action_env=A=2 --action_env=B");
    ASSERT_LIST(ct_flags_for_query(cx, flags, ct_bazel_version_of_text("8")), "--repo_env=A=2|--repo_env=A=1");
    ASSERT_LIST(ct_flags_for_query(cx, flags, ct_bazel_version_of_text("9")), "--repo_env=A=1");
}

TEST(an_announced_flag_keeps_the_spaces_in_its_value) {
    const char *log =
        "INFO: Reading rc options for 'info' from /a:\n  Inherited 'common' options: --override_module m=/a b --noenable_bzlmod -k\n";
    ASSERT_LIST(ct_flags_announced(cx, log), "--override_module=m=/a b|--noenable_bzlmod");
}
