#include "diagnose/log.h"
#include "unit.h"

/* Each line as NUMBER:TEXT. */
static ct_list lines_of(const char *text) {
    put("build.log", text);
    ct_log *log = ct_log_open(cx, "build.log");
    ct_list lines = {0};
    for (const char *line = ct_log_next(cx, log); line; line = ct_log_next(cx, log)) {
        ct_list_add(cx, &lines, ct_format(cx, "%zu:%s", ct_log_line_number(log), line));
    }
    ASSERT(!ct_log_is_truncated(log));
    return lines;
}

TEST(lines_end_with_lf_crlf_or_the_file) { ASSERT_LIST(lines_of("a\nb\r\n\nc"), "1:a|2:b|3:|4:c"); }

TEST(a_redrawn_line_keeps_its_number) { ASSERT_LIST(lines_of("old\rnew\nnext<br>last"), "1:old|1:new|2:next|2:last"); }

TEST(lines_come_without_markup_or_prefix) {
    ASSERT_LIST(lines_of("#12 \033[31merror\033[0m &lt;a&gt;\n"), "1:error <a>");
}

#define FULL_WIDTH "a line that is long enough for Spack to have wrapped it in mid"

TEST(a_line_that_spack_wrapped_is_joined) {
    ASSERT_LIST(lines_of("  >> 10    " FULL_WIDTH "\n           word\nnext"), "1:" FULL_WIDTH "word|3:next");
}

TEST(other_indented_lines_are_not_joined) {
    ASSERT_LIST(lines_of(FULL_WIDTH "\n           word"), "1:" FULL_WIDTH "|2:word");
    ASSERT_LIST(lines_of("  >> 10    short\n           word"), "1:short|2:word");
}

TEST(an_unreadable_file_fails) {
    ASSERT_FAILS(ct_log_open(cx, "absent"), CT_BAD_INPUT, "cannot read absent\n  No such file");
    ASSERT_FAILS(ct_log_open(cx, "."), CT_BAD_INPUT, "cannot read .\n  Is a directory");
}
