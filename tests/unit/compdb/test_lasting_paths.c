#include "unit.h"

#include "base/file.h"
#include "compdb/lasting_paths.h"

static const ct_build_dirs dirs = {"/ws", "/ws/toolchain", "/base", "/base/execroot/main"};

TEST(only_paths_through_the_execution_roots_links_change) {
    static const char *const cases[][2] = {
        {"bazel-out/k8/bin", "/base/execroot/main/bazel-out/k8/bin"},
        {".//external/a/b.h", "/base/external/a/b.h"},
        {"external", "/base/external"},
        {"../a/include", "/base/external/a/include"},
        {"externals/a", "externals/a"},
        {"src/external/a", "src/external/a"},
        {"/external/a", "/external/a"},
        {"toolchain/py-1/include", "/ws/toolchain/py-1/include"},
        {".", "."},
        {"", ""},
    };
    for (size_t i = 0; i < CT_COUNT(cases); i++) {
        ASSERT_TEXT(ct_lasting_path(cx, &dirs, cases[i][0]), cases[i][1]);
    }
}

TEST(a_repositorys_source_is_named_as_its_author_opens_it) {
    put("checkout/a.c", "");
    ct_dir_make(cx, "external");
    ct_file_symlink(cx, "../checkout", "external/name");
    ct_build_dirs here = dirs;
    here.output_base = scratch;
    ASSERT_TEXT(ct_opened_path(cx, &here, "external/name/a.c"), in_scratch("checkout/a.c"));
    ASSERT_TEXT(ct_opened_path(cx, &here, "./src/a.c"), "/ws/src/a.c");
}

TEST(latin1_is_undone_only_where_that_makes_sense) {
    ASSERT_TEXT(ct_printed_bytes(cx, "caf\xc3\x83\xc2\xa9"), "caf\xc3\xa9");
    ASSERT_TEXT(ct_printed_bytes(cx, "\xe6\x97\xa5"), "\xe6\x97\xa5");
    ASSERT_TEXT(ct_printed_bytes(cx, "caf\xc3\xa9"), "caf\xc3\xa9");
}

TEST(the_package_may_lie_outside_the_workspace) {
    ct_build_dirs apart = dirs;
    apart.package = "/state/toolchain";
    ASSERT_TEXT(ct_lasting_path(cx, &apart, "src/a.c"), "src/a.c");
}
