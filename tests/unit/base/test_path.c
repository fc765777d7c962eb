#include "unit.h"

#include "base/file.h"
#include "base/path.h"

TEST(paths_are_compared_by_component) {
    ASSERT_TEXT(ct_path_within("/usr/include//llvm/a.h", "/usr/include/"), "llvm/a.h");
    ASSERT_TEXT(ct_path_within("/usr/include", "/usr/include"), "");
    ASSERT_TEXT(ct_path_within("/usr/include2/a.h", "/usr/include"), NULL);
    ASSERT_TEXT(ct_path_normalize(cx, "/../a/./b//../c/"), "/a/c");
    ASSERT_TEXT(ct_path_normalize(cx, "a/../../b"), "../b");
    ASSERT_TEXT(ct_path_normalize(cx, "a/.."), ".");
}

TEST(paths_are_taken_apart_and_joined) {
    ASSERT_TEXT(ct_path_name("a/b.c"), "b.c");
    ASSERT_TEXT(ct_path_parent(cx, "a/b/c"), "a/b");
    ASSERT_TEXT(ct_path_parent(cx, "/a"), "/");
    ASSERT_TEXT(ct_path_parent(cx, "a"), ".");
    ASSERT_TEXT(ct_path_join(cx, "a/", "b"), "a/b");
    ASSERT_TEXT(ct_path_join(cx, "a", "/b"), "/b");
    ASSERT_TEXT(ct_path_with_suffix(cx, "a.x/b.pic.o", ".d"), "a.x/b.pic.d");
    ASSERT_TEXT(ct_path_with_suffix(cx, "a.x/b", ".d"), "a.x/b.d");
}

TEST(anchoring_keeps_a_dot_dot) {
    ASSERT_TEXT(ct_path_anchor(cx, "/a", "./b/"), "/a/b");
    ASSERT_TEXT(ct_path_anchor(cx, "/link", "../b"), "/link/../b");
}

TEST(a_file_is_the_same_by_any_name) {
    put("dir/a", "");
    put("dir/b", "");
    ct_file_symlink(cx, "dir", "link");
    ASSERT(ct_path_same(cx, "link/a", "dir/a"));
    ASSERT(!ct_path_same(cx, "dir/a", "dir/b") && !ct_path_same(cx, "absent", "absent"));
    ASSERT_TEXT(ct_path_real(cx, "link/a"), in_scratch("dir/a"));
    ASSERT_TEXT(ct_path_link(cx, "link"), "dir");
    ASSERT_TEXT(ct_path_link(cx, "dir"), NULL);
}

TEST(only_an_executable_file_is_a_program) {
    put("a/tool/file", "");
    put("b/tool", "");
    put_script("c/tool", "");
    put_script("d/tool", "");
    ASSERT_TEXT(ct_path_find_program(cx, CT_LIST("a", "b", "c", "d"), "tool"), "c/tool");
    ASSERT_TEXT(ct_path_find_program(cx, CT_LIST("a", "b"), "tool"), NULL);
}

TEST(a_stream_is_a_device_or_a_name_that_each_process_has_for_itself) {
    ct_list streams = CT_LIST("-", "/dev/zero", "/dev/stdin", "/dev/stdout", "/dev/fd/9", "/proc/self/fd/0");
    CT_EACH(path, streams) {
        ASSERT(ct_path_is_stream(path) && !ct_can_be_read_again(path));
    }
    ASSERT(ct_path_is_stream("/dev/null") && ct_can_be_read_again("/dev/null"));
    ASSERT(!ct_path_is_stream("/dev/shm/not-written-yet.d") && !ct_path_is_stream("a.c"));
}
