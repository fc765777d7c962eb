#include "sample.h"

#include "../model/sample.h"
#include "bazel/launch.h"

static const char *find(const char *named) {
    ct_inputs inputs = {.start_dir = scratch};
    return ct_bazel_find(cx, (ct_lookup){.inputs = &inputs, .path = "first:second"}, named);
}

TEST(bazel_beats_bazelisk_and_a_named_one_has_no_substitute) {
    ASSERT_FAILS(find(NULL), CT_BAD_INPUT, "there is no bazel on PATH");
    put_script("first/bazelisk", "");
    ASSERT_TEXT(find(NULL), in_scratch("first/bazelisk"));
    put_script("second/bazel", "");
    ASSERT_TEXT(find(NULL), in_scratch("second/bazel"));
    ASSERT_FAILS(find("./absent"), CT_BAD_INPUT, "./absent is not an executable file");
}

TEST(commands_that_build_nothing_need_no_toolchain) {
    ASSERT(ct_bazel_needs_no_toolchain(words("--version")));
    ASSERT(ct_bazel_needs_no_toolchain(words("--output_base build shutdown")));
    ASSERT(!ct_bazel_needs_no_toolchain(words("build help")));
}

static void start(const char *rc_text, const char *startup, bool forces) {
    ct_rc rc = sample_rc(rc_text, startup);
    ct_bazel_refuse_bypass(cx, &rc, words(startup), forces);
}

TEST(options_that_would_switch_us_off_are_refused) {
    ASSERT_FAILS(start("", "--ignore_all_rc_files", false), CT_BAD_INPUT, "would switch crosstie off");
    start("", "--ignore_all_rc_files --noignore_all_rc_files", true);
    ASSERT_FAILS(start("", "--invocation_policy x", true), CT_BAD_INPUT, "in the command line would switch");
    ASSERT_FAILS(start("\nstartup --invocation_policy=x", "", true), CT_BAD_INPUT, ".bazelrc:2 would switch");
    start("startup --invocation_policy=x", "", false);
}

static ct_list rc_options(const char *version, const char *rc_text, const char *startup, bool forces) {
    put("ours/toolchain.yaml", CT_CONCAT(cx, SAMPLE_TOOLCHAIN, "bazel.version: ", version));
    ct_invocation invocation = sample_invocation();
    ct_workspace workspace = sample_workspace();
    ct_rc rc = sample_rc(rc_text, startup);
    return ct_bazel_rc_options(cx, &invocation, &workspace, &rc, words(startup), forces);
}

TEST(our_rc_file_is_named_once_by_a_relative_path) {
    ASSERT_LIST(rc_options("6.5.0", "", "", true), "--bazelrc=../ours/bazelrc");
    ASSERT_LIST(rc_options("6.5.0", "try-import %workspace%/ours/bazelrc", "", true), "");
}

TEST(where_the_first_toolchain_wins_other_rc_files_are_read_after_ours) {
    const char *ours = "--bazelrc=../ours/bazelrc";
    put("home/.bazelrc", "build --extra_toolchains=//a");
    ASSERT_LIST(rc_options("6.5.0", "", "--noworkspace_rc", true),
                CT_CONCAT(cx, ours, "|--nohome_rc|--bazelrc=", in_scratch("home/.bazelrc")));
    ASSERT_LIST(rc_options("6.5.0", "", "", false), ours);
    ASSERT_LIST(rc_options("7.0.0", "", "", true), ours);
}
