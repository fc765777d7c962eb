#include "sample.h"

#include "base/notes.h"
#include "probe/clean_flags.h"

static const ct_prober *prober;

static const char *cleaned(const char *yaml, const char *env, const char *drop) {
    prober = sample_prober(yaml, env);
    ct_setting flags = ct_prober_setting(cx, prober, CT_TARGET_SCOPE, CT_KEY_CFLAGS);
    ct_args args = ct_flags_clean(cx, prober, flags, items_of(drop));
    ct_list spelled = {0};
    CT_EACH_ARG(arg, args) {
        ct_arg_spell(cx, &spelled, arg);
    }
    return shown(spelled);
}

TEST(drop_takes_whole_flags_and_only_from_the_environment) {
    ASSERT_TEXT(cleaned("", "CFLAGS=-mcpu=a -g -isystem /old/include -L/old -I/older", "-mcpu=*|/old"), "-g|-I/older");
    ASSERT_TEXT(cleaned("", "CFLAGS=-Wl,-rpath -Wl,/old/lib -Xlinker -rpath=/old -Wl,-rpath,/kept", "/old"),
                "-Wl,-rpath,/kept");
    ASSERT_TEXT(cleaned("target: {cflags: -mcpu=a}", "", "-mcpu=*"), "-mcpu=a");
}

TEST(a_relative_path_starts_from_the_file_or_from_the_shells_directory) {
    put("first.h", "");
    ASSERT_TEXT(cleaned("target: {cflags: -Iinc -include first.h}", "", ""), "-I~/inc|-include|~/first.h");
    ASSERT_TEXT(cleaned("", "CFLAGS=-Iinc -include first.h -unknown value", ""),
                "-I~/sub/inc|-include|first.h|-unknown|value");
}

static void assert_unexpanded(const char *flags, const char *path) {
    ASSERT_FAILS(cleaned(ct_format(cx, "target: {cflags: '%s'}", flags), "", ""), CT_BAD_INPUT,
                 ct_format(cx, "has the path %s\n  ~ and variables are not expanded", path));
}

TEST(an_unexpanded_path_in_the_file_is_refused) {
    assert_unexpanded("-I$HOME/include", "$HOME/include");
    assert_unexpanded("-isystem /sw/$VERSION/include", "/sw/$VERSION/include");
    assert_unexpanded("-Wl,-rpath,~/lib", "~/lib");
    assert_unexpanded("-Wl,-rpath,$LIBDIR/a", "$LIBDIR/a");
}

TEST(an_unexpanded_path_in_a_variable_gets_a_note) {
    cleaned("", "CFLAGS=-I~/include", "");
    ASSERT_HAS(ct_list_first(ct_notes_take(cx)), "CFLAGS has the path ~/include");
    put("sub/$real/a.h", "");
    cleaned("", "CFLAGS=-Wl,-rpath,$ORIGIN/../lib -Wl,-rpath,${LIB}/a -I$real -DA=$b/c", "");
    ASSERT_LIST(notes_so_far(), "");
}
