#include "unit.h"

#include "base/file.h"
#include "model/names.h"
#include "watch/filter.h"

static ct_list taken(ct_root root, const char *names, mode_t mode) {
    ct_list all = words(names), found = {0};
    CT_EACH(name, all) {
        ct_list_add_optional(cx, &found, ct_filter_takes_file(&root, name, mode) ? name : NULL);
    }
    return found;
}

static ct_list entered(ct_root root, const char *names) {
    ct_list all = words(names), found = {0};
    CT_EACH(name, all) {
        ct_list_add_optional(cx, &found, ct_filter_enters_dir(cx, &root, in_scratch(name)) ? name : NULL);
    }
    return found;
}

static ct_root installed(enum ct_root_kind kind) { return (ct_root){.kind = kind}; }
static ct_root among_sources(enum ct_root_kind kind) { return (ct_root){.kind = kind, .among_sources = true}; }

TEST(among_sources_only_files_of_the_roots_kind_are_watched) {
    const char *names = "a.h a.inc a.cc Core BUILD Makefile liba.a liba.so liba.so.1 a.py a.pth notes.txt";
    ASSERT_LIST(taken(among_sources(CT_HEADER_TREE), names, 0644), "a.h|a.inc|Core");
    ASSERT_LIST(taken(among_sources(CT_HEADER_TREE), "a.h configure", 0755), "a.h");
    ASSERT_LIST(taken(among_sources(CT_LIBRARY_DIR_ROOT), names, 0644), "liba.a|liba.so|liba.so.1");
    ASSERT_LIST(taken(among_sources(CT_MODULE_TREE), names, 0644), "liba.so|a.py|a.pth");
    ASSERT_INT(taken(installed(CT_HEADER_TREE), names, 0644).count, words(names).count);
}

TEST(among_sources_outputs_and_environments_are_not_entered) {
    put("bazel-rules/a.h", "");
    put("venv/pyvenv.cfg", "");
    put("ours/" CT_PACKAGE_MARKER, "");
    ct_file_symlink(cx, "elsewhere", "bazel-bin");
    ct_file_symlink(cx, "base/execroot/main", "renamed");
    const char *names = "bazel-rules venv ours bazel-bin renamed .cache";
    ASSERT_LIST(entered(among_sources(CT_HEADER_TREE), names), "bazel-rules");
    ASSERT_INT(entered(installed(CT_HEADER_TREE), names).count, words(names).count);
}

TEST(a_folder_that_no_search_reaches_is_not_entered) {
    const char *names = "sub .git __pycache__ site-packages glibc-hwcaps";
    ASSERT_LIST(entered(installed(CT_MODULE_TREE), names), "sub|glibc-hwcaps");
    ASSERT_LIST(entered(installed(CT_LIBRARY_DIR_ROOT), names), "glibc-hwcaps");
}
