#include "unit.h"

#include "starlark/calls.h"

TEST(calls_are_read_however_they_are_spelled) {
    ct_starlark file = ct_starlark_read(cx,
                                        "# get(name = 'comment')\n"
                                        "'''get(name = \"text\")'''\n"
                                        "x = ext.get ( 'first', # why\n name = r'a\\b', urls = m(['@u', \"v\\n\"]),\n"
                                        "  on = True, made = 'a' + b)\n",
                                        (ct_list){0});
    ASSERT_INT(file.calls.count, 1);
    const ct_starlark_call *call = &file.calls.items[0];
    ASSERT_TEXT(call->function, "ext.get");
    ASSERT_TEXT(call->assigned_to, "x");
    ASSERT_TEXT(ct_call_positional(call, 0), "first");
    ASSERT_TEXT(ct_call_string(call, "name"), "a\\b");
    ASSERT_LIST(ct_call_texts(call, "urls"), "@u|v\n");
    ASSERT_INT(ct_call_find(call, "on")->kind, CT_TRUTH);
    ASSERT_TEXT(ct_call_string(call, "made"), NULL);
    ASSERT_LIST(file.at_strings, "@u");
}

TEST(any_text_survives_being_written_as_a_list) {
    for (int i = 0; i < 200; i++) {
        const char *text = random_text("\1\2\3\4\5\6\a\b\v\f\33\177");
        const char *call = CT_CONCAT(cx, "f(items = ", ct_starlark_list(cx, CT_LIST(text, "end")), ")");
        ct_list items = ct_call_texts(&ct_starlark_read(cx, call, (ct_list){0}).calls.items[0], "items");
        ASSERT_LIST(items, CT_CONCAT(cx, text, "|end"));
    }
}
