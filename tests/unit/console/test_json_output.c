#include "unit.h"

#include "console/json_output.h"

TEST(any_text_becomes_valid_json) {
    ASSERT_TEXT(ct_json_dump(cx, ct_json_text(cx, NULL)), "null");
    ASSERT_TEXT(ct_json_dump(cx, ct_json_texts(cx, CT_LIST("", "a\"\\\n\x1b/"))), "[\"\", \"a\\\"\\\\\\n\\u001B/\"]");
    ASSERT_TEXT(ct_json_dump(cx, ct_json_text(cx, "\xc3\xa9 \xe9")), "\"\xc3\xa9 \xef\xbf\xbd\"");
}

TEST(a_message_is_split_and_has_no_secret) {
    const char *json =
        ct_json_dump(cx, ct_json_messages(cx, CT_LIST("thing\n  https://me:hunter2@h.invalid/\n  cure")));
    ASSERT_HAS(json, "[{\"summary\": \"thing\", \"details\": [\"https://");
    ASSERT_LACKS(json, "hunter2");
}
