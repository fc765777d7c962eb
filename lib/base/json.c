#include "base/json.h"

#include "base/quote.h"
#include "base/secret.h"

const char *ct_json_text(ct_context *cx, const char *text) {
    return text ? ct_quote_json(cx, ct_hide_secrets(cx, text)) : "null";
}

const char *ct_json_texts(ct_context *cx, ct_list texts) {
    ct_list values = {0};
    CT_EACH(text, texts) {
        ct_list_add(cx, &values, ct_json_text(cx, text));
    }
    return ct_json_array(cx, values);
}

const char *ct_json_number(ct_context *cx, size_t number) { return ct_format(cx, "%zu", number); }

const char *ct_json_bool(bool value) { return value ? "true" : "false"; }

const char *ct_json_array(ct_context *cx, ct_list values) {
    return CT_CONCAT(cx, "[", ct_list_join(cx, values, ", "), "]");
}

const char *ct_json_object(ct_context *cx, ct_list members) {
    ct_list pairs = {0};
    for (size_t i = 0; i + 1 < members.count; i += 2) {
        ct_list_add(cx, &pairs, CT_CONCAT(cx, ct_quote_json(cx, members.items[i]), ": ", members.items[i + 1]));
    }
    return CT_CONCAT(cx, "{", ct_list_join(cx, pairs, ", "), "}");
}

ct_list ct_json_message_members(ct_context *cx, const char *message) {
    ct_list lines = ct_list_split(cx, message, "\n"), details = {0}, members = {0};
    for (size_t i = 1; i < lines.count; i++) {
        ct_list_add(cx, &details, ct_trim(cx, lines.items[i]));
    }
    CT_ADD(cx, &members, "summary", ct_json_text(cx, ct_list_first(lines)), "details", ct_json_texts(cx, details));
    return members;
}

const char *ct_json_messages(ct_context *cx, ct_list messages) {
    ct_list values = {0};
    CT_EACH(message, messages) {
        ct_list_add(cx, &values, ct_json_object(cx, ct_json_message_members(cx, message)));
    }
    return ct_json_array(cx, values);
}
