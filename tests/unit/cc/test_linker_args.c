#include "unit.h"

#include "cc/linker_args.h"

static ct_list passed_on(const char *flag) {
    ct_args args = {0};
    ct_args_parse(cx, &args, words(flag), "test");
    return ct_linker_args_of(cx, &args.items[0]);
}

TEST(three_flags_pass_arguments_to_the_linker) {
    ASSERT_LIST(passed_on("-Wl,-rpath,/a"), "-rpath|/a");
    ASSERT_LIST(passed_on("-Xlinker /a,b"), "/a,b");
    ASSERT_LIST(passed_on("-rpath /a"), "-rpath|/a");
    ASSERT_LIST(passed_on("-L/a"), "");
}

TEST(libraries_their_paths_and_their_switches_are_positional) {
    ASSERT(ct_linker_arg_is_positional("-Bstatic") && ct_linker_arg_is_positional("--whole-archive"));
    ASSERT(ct_linker_arg_is_positional("--rpath=/a") && ct_linker_arg_is_positional("-lz"));
    ASSERT(!ct_linker_arg_is_positional("-O1") && !ct_linker_arg_is_positional("--library-like"));
    ASSERT(!ct_linker_arg_is_positional("/rpath"));
}

TEST(a_directory_with_a_comma_goes_by_xlinker) {
    ct_list flags = {0};
    ct_linker_add_dir_option(cx, &flags, "-rpath", "/a");
    ct_linker_add_dir_option(cx, &flags, "-rpath", "/b,c");
    ASSERT_LIST(flags, "-Wl,-rpath,/a|-Xlinker|-rpath|-Xlinker|/b,c");
}
