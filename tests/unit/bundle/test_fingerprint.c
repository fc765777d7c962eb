#include "bundle/fingerprint.h"
#include "unit.h"

#define CALL(commit)                                                                                                   \
    "git_repository(name = 'lib', remote = 'https://h/lib', commit = " commit ", patches = ['//p:a'])\n"

static ct_project_state state;
static ct_fingerprint fingerprint;

static const char *digest(void) {
    state.inputs = CT_NEW(cx, ct_inputs);
    state.root = scratch;
    state.starlark = CT_NEW(cx, ct_map);
    state.answers = CT_NEW(cx, ct_map);
    return ct_fingerprint_digest(cx, &state, &fingerprint);
}

static bool counts(const char *path, const char *text) {
    const char *before = digest();
    put(path, text);
    return !ct_equal(digest(), before);
}

static const char *only(const char *workspace) {
    put("WORKSPACE", workspace);
    digest();
    return ct_fingerprint_only(cx, &state, "lib", CT_LIST("https://h/lib"));
}

TEST(a_fingerprint_follows_loads_and_labels) {
    put("WORKSPACE", "load('//a:deps.bzl', 'deps')\ndeps()");
    put("a/BUILD", "");
    ASSERT(counts("a/deps.bzl", "load(':sub/pins.bzl', 'PIN')\nx = '//:lock_{}.txt'.format(1)"));
    ASSERT(counts("a/sub/pins.bzl", "PIN = '1'\ny = ':fix.patch'"));
    ASSERT(counts("a/fix.patch", "1"));
    ASSERT(counts("lock_3_12.txt", "numpy"));
    ASSERT(counts("WORKSPACE.bzlmod", "x = 1"));
    ASSERT(!counts("a/BUILD", "cc_library()"));
    ASSERT(!counts("a/unused.bzl", "x = 1"));
}

TEST(comments_spacing_and_logins_do_not_count) {
    put("WORKSPACE", "f(url = 'https://me:1@h/a')");
    ASSERT(!counts("WORKSPACE", "# Why.\r\nf(\r\n    url=\"https://you:2@h/a\"\r\n)\r\n"));
    ASSERT(!counts("MODULE.bazel", "# Bazel 7 writes this file.\n"));
    ASSERT(counts("WORKSPACE", "f(url = 'https://h/a?v=2')"));
    put("WORKSPACE", "if a:\n  f()\n  g()");
    ASSERT(counts("WORKSPACE", "if a:\n  f()\ng()"));
}

TEST(a_fingerprint_follows_local_repositories) {
    put("MODULE.bazel", "bazel_dep(name = 'm', repo_name = 'other')\nuse_extension('@other//:e.bzl', 'e')\n"
                        "local_path_override(module_name = 'm', path = 'm')");
    ASSERT(counts("m/MODULE.bazel", "bazel_dep(name = 'n', version = '2')"));
    ASSERT(counts("m/e.bzl", "load('@given//:a.bzl', 'a')"));
    state.folders = ct_list_copy(cx, CT_LIST(CT_CONCAT(cx, "given=", in_scratch("elsewhere"))));
    ASSERT(counts("elsewhere/a.bzl", "a = 1"));
}

TEST(a_fingerprint_has_what_rules_read_but_not_the_machine) {
    fingerprint.files = ct_list_copy(cx, CT_LIST("computed.patch"));
    fingerprint.variables = ct_list_copy(cx, CT_LIST("HOME", "PIN", "https_proxy", "GITHUB_TOKEN"));
    ASSERT(counts("computed.patch", "1"));
    const char *before = digest();
    state.env = ct_list_copy(cx, CT_LIST("HOME=/h", "https_proxy=http://p", "GITHUB_TOKEN=abcdef", "OTHER=1"));
    ASSERT_TEXT(digest(), before);
    ct_list_add(cx, &state.env, "PIN=3.12");
    ASSERT(!ct_equal(digest(), before));
}

TEST(only_a_call_of_literals_gets_a_narrow_fingerprint) {
    ASSERT_TEXT(only(CALL("'1'")), "lib");
    ASSERT_TEXT(only(CALL("PIN")), NULL);
    ASSERT_TEXT(only(CALL("'1', build_file = '@other//:lib.BUILD'")), NULL);
    ASSERT_TEXT(only("my_rule(name = 'lib', remote = 'https://h/lib')"), NULL);
    ASSERT_TEXT(only("git_repository(name = 'lib', remote = 'https://h/not-the-one-that-ran')"), NULL);
}

TEST(a_narrow_fingerprint_ignores_only_other_plain_calls) {
    fingerprint.only = "lib";
    put("WORKSPACE", CALL("'1'"));
    ASSERT(!counts("WORKSPACE", "http_archive(name = 'b', url = 'u')\n" CALL("'1'") "register_toolchains('//t')"));
    ASSERT(counts("p/a", "patch"));
    ASSERT(counts("WORKSPACE", CALL("'2'")));
    ASSERT(counts("WORKSPACE", "macro()\n" CALL("'2'")));
}

static bool variable_counts(const char *before, const char *after) {
    state.env = words(expanded(before));
    const char *first = digest();
    state.env = words(expanded(after));
    return !ct_equal(digest(), first);
}

TEST(a_variable_counts_unless_it_only_says_how_to_reach_things) {
    fingerprint = (ct_fingerprint){.variables = words("GIT_TAG GIT_SSH_COMMAND LIST PATH"), .counts_paths = true};
    put("a", "one"), put("copy", "one"), put("b", "two");
    ASSERT(variable_counts("GIT_TAG=v1", "GIT_TAG=v2"));
    ASSERT(variable_counts("LIST=~/a", "LIST=~/b"));
    ASSERT(!variable_counts("LIST=~/a", "LIST=~/copy"));
    ASSERT(!variable_counts("GIT_SSH_COMMAND=a PATH=/a", "GIT_SSH_COMMAND=b PATH=/b"));
}

TEST(the_version_of_a_python_counts_and_not_its_place) {
    fingerprint = (ct_fingerprint){.programs = words("python3")};
    put_script("a/python3", "echo cpython-311"), put_script("b/python3", "echo cpython-311"),
        put_script("c/python3", "echo cpython-313");
    ASSERT(!variable_counts("PATH=~/a", "PATH=~/b"));
    ASSERT(variable_counts("PATH=~/a", "PATH=~/c"));
}

TEST(a_folder_counts_without_what_a_checkout_gains) {
    fingerprint.listings = words("names");
    fingerprint.trees = words("whole");
    state.bundle = in_scratch("whole/bundle");
    ASSERT(counts("names/a", "1") && !counts("names/a", "2"));
    ASSERT(counts("whole/deep/a", "1") && counts("whole/deep/a", "2"));
    ASSERT(!counts("names/.a.swp", "") && !counts("whole/a~", "") && !counts("whole/.git/index", ""));
    ASSERT(!counts("whole/bundle/manifest.yaml", ""));
    fingerprint.listings = fingerprint.trees = (ct_list){0};
}
