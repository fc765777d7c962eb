#include "unit.h"

#include "bazel/argv.h"

TEST(the_command_follows_the_startup_options_and_their_values) {
    ASSERT_INT(ct_bazel_command_index(words("--batch --output_base test --bazelrc=a build")), 4);
    ASSERT_INT(ct_bazel_command_index(words("--batch --output_base")), 2);
    ASSERT_LIST(ct_bazel_startup_options(cx, words("--bazelrc a build -k")), "--bazelrc|a");
}

TEST(a_flags_values_are_joined_or_separate_and_end_at_two_dashes) {
    ASSERT_LIST(ct_bazel_flag_values(cx, words("--config=a --configs=b --config c -- --config=d"), "--config"), "a|c");
    ASSERT_LIST(ct_bazel_flag_values(cx, words("--config"), "--config"), "");
}

/* As "STARTUP; FLAGS; TARGETS". */
static const char *parts_of(const char *text) {
    ct_bazel_args args = ct_bazel_args_sort(cx, words(text));
    return ct_format(cx, "%s; %s; %s", ct_list_join(cx, args.startup, " "), ct_list_join(cx, args.flags, " "),
                     ct_list_join(cx, args.targets, " "));
}

TEST(a_pasted_command_line_is_sorted_into_its_parts) {
    ASSERT_TEXT(parts_of("--batch test -c opt app -k lib"), "--batch; -c opt -k; app lib");
    ASSERT_TEXT(parts_of("--config=a --bazelrc rc --nohome_rc //a"), "--bazelrc rc --nohome_rc; --config=a; //a");
    ASSERT_TEXT(parts_of("build -- //... -//slow"), "; ; //... -//slow");
    ASSERT_TEXT(parts_of("run //a -- //argument"), "; ; //a");
}

TEST(what_follows_a_flag_is_judged_by_its_looks) {
    ASSERT_TEXT(parts_of("--keep_going a:b --subcommands ..."), "; --keep_going --subcommands; a:b ...");
    ASSERT_TEXT(parts_of("--platforms //p --remote_cache grpc://c"), "; --platforms //p --remote_cache grpc://c; ");
    ASSERT_TEXT(parts_of("--nobuild app"), "; --nobuild; app");
}

TEST(an_override_starts_at_the_current_folder) {
    ct_inputs inputs = {.start_dir = "/ws/sub"};
    ct_list values = words("a=x a=%workspace%/x a=~/x a="), dirs = {0};
    CT_EACH(value, values) {
        ct_list_add_optional(cx, &dirs, ct_bazel_override_dir(cx, &inputs, "/ws", words("HOME=/home/a"), value));
    }
    ASSERT_LIST(dirs, "/ws/sub/x|/ws/x|/home/a/x");
}
