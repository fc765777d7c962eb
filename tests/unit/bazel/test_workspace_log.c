#include "bazel/workspace_log.h"
#include "unit.h"

/* For a text of under 128 bytes. */
static const char *field(int number, const char *text) {
    return ct_format(cx, "%c%c%s", number << 3 | 2, (int)strlen(text), text);
}

static const char *event(const char *context, int kind, const char *fields) {
    return field(0, CT_CONCAT(cx, field(2, context), field(kind, fields))) + 1;
}

TEST(the_log_gives_downloads_and_programs) {
    const char *log = CT_CONCAT(
        cx, event("repository @@a+", 5, CT_CONCAT(cx, field(1, "u"), field(1, "v"), field(6, "sha512-3q2+7w=="))),
        event("repository @b", 4, CT_CONCAT(cx, field(1, "w"), field(3, "AB"), "\x20\x01")),
        event("repository @b", 6, field(1, "BUILD")), event("module extension e in //:e.bzl", 4, field(1, "x")),
        event("repository @c", 3, CT_CONCAT(cx, field(2, "git"), field(2, "fetch"))));
    ct_rule_events events = {0};
    ct_workspace_log_parse(cx, buffer_of(log), &events);
    ASSERT_INT(events.count, 4);
    ASSERT_TEXT(events.items[0].owner, "a+");
    ASSERT_LIST(events.items[0].urls, "u|v");
    ASSERT_TEXT(events.items[0].hash, "sha512-deadbeef");
    ASSERT_TEXT(events.items[1].hash, "sha256-ab");
    ASSERT(!events.items[2].is_repository && !events.items[2].hash);
    ASSERT_LIST(events.items[3].command, "git|fetch");
}

TEST(a_log_that_is_cut_short_is_an_error) {
    ct_buffer log = buffer_of(event("repository @a", 4, field(1, "url")));
    log.length--;
    ASSERT_FAILS(ct_workspace_log_parse(cx, log, &(ct_rule_events){0}), CT_FAILED, "cut short");
}
