#include "unit.h"

#include <errno.h>

#include "base/file.h"
#include "inputs/inputs.h"

static ct_inputs inputs;

/* Like "t:a", with the letter of the aspect. */
static ct_list watched(void) {
    ct_list all = {0};
    CT_EACH_ITEM(ct_watch, watch, inputs.watches) {
        ct_list_add(cx, &all, ct_format(cx, "%c:%s", watch->aspect, watch->path));
    }
    return all;
}

TEST(each_question_is_answered_and_recorded) {
    put("dir/b", "");
    put("dir/a", "");
    put("text", "#!x");
    put_script("program", "");
    ct_file_symlink(cx, "text", "link");
    ct_buffer text;
    ASSERT(!ct_inputs_exists(cx, &inputs, "absent"));
    ASSERT(ct_inputs_is_dir(cx, &inputs, "dir"));
    ASSERT(ct_inputs_is_program(cx, &inputs, "program"));
    ASSERT(ct_inputs_is_link(cx, &inputs, "link"));
    ASSERT_TEXT(ct_inputs_real(cx, &inputs, "./link"), in_scratch("text"));
    ASSERT(ct_inputs_read(cx, &inputs, "text", CT_MIB, &text) && ct_equal(text.data, "#!x"));
    ASSERT(ct_inputs_is_script(cx, &inputs, "program"));
    ASSERT_LIST(ct_inputs_list(cx, &inputs, "dir"), "a|b");
    ASSERT(!ct_inputs_same(cx, &inputs, "dir/a", "dir/b"));
    ASSERT_LIST(watched(), "t:absent|t:dir|t:program|l:link|l:./link|c:text|c:program|c:dir|c:dir/a|c:dir/b");
}

TEST(a_watch_keeps_the_state_that_was_seen_first) {
    ct_inputs_exists(cx, &inputs, "late");
    put("late", "");
    ASSERT(ct_inputs_exists(cx, &inputs, "late"));
    ASSERT_LIST(watched(), "t:late");
    ASSERT_TEXT(inputs.watches.items[0].state, "none");
}

TEST(a_watch_leaves_errno_for_the_callers_message) {
    errno = EFBIG;
    ct_inputs_watch(cx, &inputs, "absent");
    ASSERT_INT(errno, EFBIG);
}

TEST(only_a_relative_path_depends_on_the_current_directory) {
    inputs.start_dir = "/project/sub";
    ASSERT_TEXT(ct_inputs_absolute(cx, &inputs, "/sw"), "/sw");
    ASSERT_LIST(watched(), "");
    ASSERT_TEXT(ct_inputs_absolute(cx, &inputs, "./inc"), "/project/sub/inc");
    ASSERT_LIST(watched(), "l:.");
}

TEST(the_digest_of_an_input_follows_contents_and_not_names) {
    put("a", "one");
    put("copy", "one");
    put("other", "two");
    const char *digest = ct_inputs_digest(cx, &inputs, "a");
    ASSERT_TEXT(ct_inputs_digest(cx, &inputs, "copy"), digest);
    ASSERT(!ct_equal(ct_inputs_digest(cx, &inputs, "other"), digest));
    ASSERT_TEXT(ct_inputs_digest(cx, &inputs, "absent"), "none");
    ASSERT_TEXT(ct_inputs_digest(cx, &inputs, "."), "dir");
    ASSERT_LIST(watched(), "c:a|c:copy|c:other|c:absent|c:.");
}
