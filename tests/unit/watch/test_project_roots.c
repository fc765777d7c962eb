#include "unit.h"

#include <sys/stat.h>

#include "base/file.h"
#include "watch/project_roots.h"

TEST(the_words_around_a_path_say_what_reads_it) {
    ASSERT_LIST(ct_starlark_paths(cx, "f(['-L/a/b', '-Wl,-rpath,/a/c', '-isystem', '/a/d', '-fprofile-use=/a/e'])"),
                "l/a/b|l/a/c|c/a/d|c/a/e");
    ASSERT_LIST(ct_starlark_paths(cx, "cmd = 'PATH=/a/bin:$$PATH /a/gen >$@' # /a/comment"), "b/a/bin|b/a/gen");
    ASSERT_LIST(ct_starlark_paths(cx, "['//a/b:c', '@a//b/c', 'a/b/c', '/tmp', 'https://a/b/c', '-La/b/c']"), "");
}

/* The roots that a workspace adds to `group`, which watches known/ already. */
static ct_list added(enum ct_group group, const char *flags) {
    ct_groups groups = {0};
    CT_PUSH(cx, &groups.of[group], (ct_root){CT_LIBRARY_DIR_ROOT, .path = in_scratch("known")});
    ct_flag_sources sources = {0};
    CT_PUSH(cx, &sources, (ct_flag_source){.args = words(flags)});
    ct_scanner scanner = ct_scanner_open(cx, in_scratch("cache"));
    ct_project_build build = {in_scratch("ws"), sources, CT_NEW(cx, ct_rc),
                              .env = CT_LIST(CT_CONCAT(cx, "HOME=", scratch))};
    ct_list paths = ct_project_paths(cx, &scanner, &build, CT_LIST(scratch)), names = {0};
    ct_roots roots = ct_groups_with_paths(cx, groups, paths, in_scratch("ws")).of[group];
    for (size_t i = 1; i < roots.count; i++) {
        ct_list_add(cx, &names, roots.items[i].path + strlen(scratch) + 1);
    }
    return names;
}

static void put_naming(const char *path, const char *text) { put(path, ct_replace(cx, text, "~", scratch)); }

TEST(libraries_come_from_build_files_prefixes_flags_and_fetched_repositories) {
    ct_list dirs = CT_LIST("known", "direct", "prefix/lib", "flag", "fetched", "ignored");
    CT_EACH(dir, dirs) {
        put(CT_CONCAT(cx, dir, "/liba.a"), "");
    }
    put_naming("ws/deep/BUILD", "['-L~/direct', '-L~/known', '~/known/liba.a', '-L~/absent']");
    put_naming("ws/defs.bzl", "PREFIX = '~/prefix'");
    put_naming("ws/old/BUILD", "'-L~/ignored'");
    put("ws/.bazelignore", "old/\n");
    ASSERT_LIST(added(CT_TARGET_LIBRARIES, ""), "prefix/lib|direct");

    put_naming("base/external/z/BUILD.bazel", "'-L~/fetched'");
    ct_file_symlink(cx, in_scratch("base/execroot/_main/bazel-out"), "ws/bazel-out");
    put("ws/defs.bzl", "");
    ASSERT_LIST(added(CT_TARGET_LIBRARIES, CT_CONCAT(cx, "--linkopt=-L", scratch, "/flag")), "direct|fetched|flag");
}

TEST(fetched_repositories_count_without_a_true_symlink_and_are_remembered_for_a_fresh_checkout) {
    put("fetched/liba.a", "");
    put("ws/BUILD", "");
    put("others/liba.a", "");
    put_naming(".cache/bazel/_bazel_a/2/DO_NOT_BUILD_HERE", "~/other");
    put_naming(".cache/bazel/_bazel_a/2/external/z/BUILD.bazel", "'-L~/others'");
    put_naming(".cache/bazel/_bazel_a/0/DO_NOT_BUILD_HERE", "~/ws");
    ct_file_symlink(cx, in_scratch("gone/execroot/_main/bazel-out"), "ws/bazel-out");
    put_naming(".cache/bazel/_bazel_a/1/DO_NOT_BUILD_HERE", "~/ws");
    put_naming(".cache/bazel/_bazel_a/1/external/z/BUILD.bazel", "'-L~/fetched'");
    ASSERT_LIST(added(CT_TARGET_LIBRARIES, ""), "fetched");
    ct_tree_remove(".cache");
    ASSERT_LIST(added(CT_TARGET_LIBRARIES, ""), "fetched");
}

TEST(a_program_counts_and_a_file_that_the_build_may_write_does_not) {
    put("opt/gen", "");
    put("opt/log", "");
    ASSERT_INT(chmod("opt/gen", 0755), 0);
    put_naming("ws/BUILD", "'~/opt/gen 2>>~/opt/log'");
    ASSERT_LIST(added(CT_PROGRAMS, ""), "opt/gen");
}
