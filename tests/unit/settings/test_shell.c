#include "unit.h"

#include "settings/shell.h"

/* ~ stands for the scratch directory, in which sw/ exists. */
static const char *chosen(const char *env) {
    ct_inputs inputs = {.start_dir = scratch};
    put("sw/file", "");
    return shown(ct_shell_variables(cx, &inputs, items_of(expanded(env))));
}

TEST(a_search_path_is_known_by_its_value) {
    ASSERT_TEXT(chosen("ANY_PATH=/absent:~/sw|GONE_PATH=/absent|NAME=text|NEAR_PATH=sw"), "ANY_PATH=/absent:~/sw");
}

TEST(flags_and_the_settings_of_build_systems_are_passed) {
    ASSERT_TEXT(chosen("FFLAGS=-O2|MY_OPTS=word|CMAKE_GENERATOR=Ninja|PKG_CONFIG_PATH=~/sw|CMAKE_PREFIX_PATH=~/sw"),
                "CMAKE_GENERATOR=Ninja|CMAKE_PREFIX_PATH=~/sw|FFLAGS=-O2|PKG_CONFIG_PATH=~/sw");
}

TEST(what_differs_between_logins_is_left_out) {
    ASSERT_TEXT(
        chosen("HOME=~|OLDPWD=~|SSH_AUTH_SOCK=~/sw/file|SLURM_SUBMIT_DIR=~|AGENT_PATH=/proc/self|MAKEFLAGS=-j2"), "");
}

TEST(a_secret_and_its_path_are_left_out) {
    ASSERT_TEXT(chosen("GOOGLE_CREDENTIALS_PATH=~/sw/file|CMAKE_URL=https://me:word@host/|MY_OPTS=--token=word"), "");
}

TEST(the_compilers_settings_are_left_to_the_wrapper) { ASSERT_TEXT(chosen("CPATH=~/sw|CFLAGS=-O2"), ""); }

TEST(what_locates_a_users_python_packages_is_passed) {
    ASSERT_TEXT(chosen("HOME=~|PYTHONNOUSERSITE=1|PYTHONSTARTUP=~/sw/file"), "PYTHONNOUSERSITE=1");
    put(".local/lib/python3.12/site-packages/a.py", "");
    ASSERT_TEXT(chosen("HOME=~"), "PYTHONUSERBASE=~/.local");
    ASSERT_TEXT(chosen("HOME=~|PYTHONUSERBASE=~/sw"), "PYTHONUSERBASE=~/sw");
}

TEST(every_utf8_locale_is_the_same) {
    const char *german = ct_shell_locale(CT_LIST("LANG=de_DE.UTF-8"));
    ASSERT(ct_equal(german, "C.UTF-8") || ct_equal(german, "de_DE.UTF-8")); /* the second where the first is missing */
    ASSERT_TEXT(ct_shell_locale(CT_LIST("LANG=de_DE.UTF-8", "LC_ALL=C")), NULL);
}
