#include "unit.h"

#include "base/json.h"

TEST(values_nest) {
    ASSERT_TEXT(CT_JSON_OBJECT(cx, "a", ct_json_text(cx, NULL), "b", ct_json_texts(cx, CT_LIST("x", "\"")), "c",
                               ct_json_array(cx, (ct_list){0})),
                "{\"a\": null, \"b\": [\"x\", \"\\\"\"], \"c\": []}");
}

TEST(a_message_is_split_and_has_no_secret) {
    const char *json = ct_json_messages(cx, CT_LIST("thing\n  https://me:hunter2@h.invalid/\n  cure"));
    ASSERT_HAS(json, "[{\"summary\": \"thing\", \"details\": [\"https://");
    ASSERT_LACKS(json, "hunter2");
}
