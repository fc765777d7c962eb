#include "console/json_output.h"

#include "base/buffer.h"
#include "base/secret.h"

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

json_t *ct_json_text(ct_context *cx, const char *text) {
    if (!text) {
        return json_null();
    }
    ct_buffer valid = {0};
    for (const char *at = ct_hide_secrets(cx, text); *at;) {
        size_t length = ct_utf8_length(at);
        if (length) {
            ct_buffer_add(cx, &valid, at, length);
        } else {
            ct_buffer_put(cx, &valid, REPLACEMENT_CHARACTER);
        }
        at += length ? length : 1;
    }
    return json_string(ct_buffer_text(valid));
}

json_t *ct_json_texts(ct_context *cx, ct_list texts) {
    json_t *array = json_array();
    CT_EACH(text, texts) {
        json_array_append_new(array, ct_json_text(cx, text));
    }
    return array;
}

json_t *ct_json_with_message(ct_context *cx, json_t *object, const char *message) {
    ct_list lines = ct_list_split(cx, message, "\n"), details = {0};
    for (size_t i = 1; i < lines.count; i++) {
        ct_list_add(cx, &details, ct_trim(cx, lines.items[i]));
    }
    json_object_set_new(object, "summary", ct_json_text(cx, ct_list_first(lines)));
    json_object_set_new(object, "details", ct_json_texts(cx, details));
    return object;
}

json_t *ct_json_messages(ct_context *cx, ct_list messages) {
    json_t *array = json_array();
    CT_EACH(message, messages) {
        json_array_append_new(array, ct_json_with_message(cx, json_object(), message));
    }
    return array;
}

const char *ct_json_dump(ct_context *cx, json_t *value) {
    char *dumped = json_dumps(value, JSON_ENCODE_ANY);
    json_decref(value);
    if (!dumped) {
        ct_fail(cx, CT_FAILED, "out of memory");
    }
    const char *text = ct_copy(cx, dumped, strlen(dumped));
    free(dumped);
    return text;
}
