#include "unit.h"

#include "repos/project/declaration.h"

TEST(a_query_gives_pins_files_and_patches) {
    ct_declarations all = {0};
    ct_declarations_add_query(
        cx, &all,
        "# /ws/WORKSPACE:1:1\n_own_archive(name = 'a', urls = ['https://x/a-1.2.zip'],\n"
        "build_file = '//t:a.BUILD', link_files = {'//t:d.bzl': 'd.bzl'}, patch_file = ['//t:p'])\n"
        "# /DEFAULT.WORKSPACE.SUFFIX:1:1\nhttp_archive(name = 'b', url = 'https://x/b.zip',\n"
        "patches = ['//:p'], patch_args = ['-p', '2'], patch_cmds = ['rm x'])\nbind(name = 'c')");
    ASSERT_LIST(all.names, "a|b");
    const ct_declaration *a = ct_declaration_of(&all, "a"), *b = ct_declaration_of(&all, "b");
    ASSERT(a->downloads && !a->is_bazels_own && b->is_bazels_own);
    ASSERT_TEXT(a->pinned, "1.2");
    ASSERT_TEXT(a->links.items[0].path, "d.bzl");
    ASSERT_TEXT(a->links.items[1].label, "//t:a.BUILD");
    ASSERT_INT(a->patch_strip, 1);
    ASSERT_INT(b->patch_strip, 2);
    ASSERT_TEXT(b->unsupported, "patch_cmds");
}

TEST(a_modules_override_changes_its_pin) {
    ct_declarations all = {0};
    ct_declarations_add_modules(cx, &all,
                                "single_version_override(module_name = 'a', version = '2.0', patches = ['//:p'])\n"
                                "bazel_dep(name = 'a', version = '1.0', repo_name = 'com_a')\n"
                                "bazel_dep(name = 'b', version = '1.0')\n"
                                "git_override(module_name = 'b', remote = 'https://x/b-1', commit = 'abc')\n");
    ASSERT_TEXT(ct_declaration_of(&all, "com_a")->pinned, "2.0");
    ASSERT_LIST(ct_declaration_of(&all, "a")->patches, "//:p");
    ASSERT_TEXT(ct_declaration_of(&all, "b")->pinned, NULL);
}

TEST(a_rule_that_may_take_the_sites_cuda_is_not_counted_as_a_download) {
    ct_declarations all = {0};
    ct_declarations_add_query(cx, &all,
                              "redist(name = 'a', by_version = {'12': ['https://h/12.json']}, prefix = 'https://h/')\n"
                              "tool(name = 'b', linux_urls = ['https://h/b.tar'])");
    ASSERT(!ct_declaration_of(&all, "a")->downloads);
    ASSERT(ct_declaration_of(&all, "b")->downloads);
}
