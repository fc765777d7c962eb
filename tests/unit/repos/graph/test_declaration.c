#include "unit.h"

#include "bazel/json_input.h"
#include "bazel/queries.h"
#include "repos/graph/declaration.h"

static ct_repo *declared(const char *canonical, const char *text) {
    ct_repo *repo = ct_repo_make(cx, canonical);
    ct_declaration_read(cx, repo, &ct_query_build_rules(cx, text).items[0].call);
    return repo;
}

TEST(a_query_gives_the_pin_the_patches_and_the_rules_file) {
    const char *text =
        "# /ws/WORKSPACE:1:1\n_own(name = 'a', urls = ['https://m/a', 'https://x/a-1.2.zip'], strip_prefix = 'a-1.2',\n"
        "link_files = {'//t:d.bzl': 'd.bzl', '//t:h': 'a.h'}, patch_file = ['//t:p'], patch_cmds = ['rm x'])\n"
        "# Rule _own defined at (most recent call last):\n#   /ws/t/repo.bzl:8:3 in <toplevel>\n";
    const ct_repo *repo = declared("a", text);
    ASSERT_TEXT(repo->version, "1.2");
    ASSERT_TEXT(repo->url, "https://x/a-1.2.zip");
    ASSERT_LIST(repo->patches, "//t:p|the patch_cmds of @a");
    ct_query_rule rule = ct_query_build_rules(cx, text).items[0];
    ASSERT_TEXT(rule.rule_file, "/ws/t/repo.bzl");
    ASSERT_LIST(ct_declaration_starlark(cx, &rule.call), "d.bzl=//t:d.bzl");
}

TEST(a_version_comes_from_the_url_if_from_nothing_else) {
    ASSERT_TEXT(declared("a", "get(url = 'https://x/v3.1.tar.gz', strip_prefix = 'a')")->version, "3.1");
    ASSERT_TEXT(declared("a", "get(remote = 'https://x/b-1', commit = 'abc')")->version, NULL);
}

TEST(a_report_leaves_a_modules_selected_version) {
    ct_repo *repo = ct_repo_make(cx, "a+");
    repo->version = "1.3.bcr.1";
    ct_starlark_call call = ct_declaration_of_report(
        cx,
        ct_json_parse(
            cx,
            "{\"urls\": [\"https://x/1.3.zip\"], \"patches\": [\"@@//:p\"], \"remote_patches\": {\"https://r/p\": \"\"}}"));
    ct_declaration_read(cx, repo, &call);
    ASSERT_TEXT(repo->version, "1.3.bcr.1");
    ASSERT_TEXT(repo->url, "https://x/1.3.zip");
    ASSERT_LIST(repo->patches, "@@//:p");
}
