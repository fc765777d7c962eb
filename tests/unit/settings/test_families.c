#include "unit.h"

#include "settings/families.h"

static ct_list hidden(const char *hide, const char *allow) { return ct_families_hidden(cx, words(hide), words(allow)); }

TEST(allow_beats_hide_and_covers_a_familys_parts) {
    ASSERT_LIST(hidden("re2 absl llvm", ""), "absl|clang|clang-c|lld|lldb|llvm|llvm-c|mlir|mlir-c|polly|re2");
    ASSERT_LIST(hidden("google/protobuf absl", "google absl llvm mlir-c lld"), "clang|clang-c|lldb|mlir|polly");
}

TEST(an_exception_that_would_do_nothing_is_refused) {
    ASSERT_FAILS(hidden("", "LLVM"), CT_BAD_INPUT, "the hidden family is spelled llvm");
    ASSERT_FAILS(hidden("", "llvm/ADT"), CT_BAD_INPUT, "part of the hidden family llvm");
    ASSERT_FAILS(hidden("", "lvm"), CT_BAD_INPUT, "no such family is hidden\n  write llvm,");
}

TEST(an_exception_for_a_family_that_is_not_hidden_gets_a_note) {
    hidden("google/protobuf", "google llvm llvm-c");
    ASSERT_INT(notes_so_far().count, 0);
    hidden("", "boost");
    ASSERT_HAS(shown(notes_so_far()), "headers.allow has boost, to no effect");
}
