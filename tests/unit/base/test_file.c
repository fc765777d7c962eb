#include "unit.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

TEST(a_file_is_read_whole_or_not_at_all) {
    ct_buffer text;
    put("a", "123");
    ct_file_write(cx, "a", "45", 2, O_APPEND, 0666);
    ASSERT(ct_file_read(cx, "a", 5, &text));
    ASSERT_TEXT(text.data, "12345");
    ASSERT(!ct_file_read(cx, "a", 4, &text) && errno == EFBIG);
    ASSERT(!ct_file_read(cx, "absent", 4, &text) && errno == ENOENT);
    ASSERT(ct_file_has_prefix("a", "12") && !ct_file_has_prefix("a", "2"));
}

TEST(a_pipe_is_read_though_it_has_no_size) {
    static const char bytes[4000];
    ct_buffer text;
    int ends[2];
    ASSERT_INT(pipe(ends), 0);
    ASSERT_INT(write(ends[1], bytes, sizeof bytes), sizeof bytes);
    close(ends[1]);
    ASSERT(ct_file_read_open(cx, ends[0], CT_MIB, &text));
    ASSERT_INT(text.length, sizeof bytes);
}

TEST(a_failure_to_write_names_the_path) {
    put("file", "");
    ASSERT_FAILS(ct_file_put(cx, "absent/a", ""), CT_FAILED, "cannot write absent/a");
    ASSERT_FAILS(ct_dir_make(cx, "file/a"), CT_FAILED, "cannot make the folder file");
}

TEST(removing_a_tree_follows_no_symlink) {
    put("tree/deep/a", "");
    put("kept/a", "");
    ct_file_symlink(cx, "../kept", "tree/link");
    ct_tree_remove("tree");
    ASSERT_LIST(ct_dir_list(cx, "."), "kept");
    ASSERT_LIST(ct_dir_list(cx, "kept"), "a");
}

static void make_temporaries(ct_context *context, void *unused) {
    (void)unused;
    put(ct_path_join(cx, ct_dir_make_temp(context, ".", "dir-"), "a"), "");
    ct_file_make_temp(context, ".", "file-");
}

TEST(temporary_files_go_with_their_context) {
    ct_context own = {0};
    ASSERT_INT(ct_try(&own, make_temporaries, NULL), CT_OK);
    ASSERT_INT(ct_dir_list(cx, ".").count, 2);
    ct_context_destroy(&own);
    ASSERT_LIST(ct_dir_list(cx, "."), "");
}
