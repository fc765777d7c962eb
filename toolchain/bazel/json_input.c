#include "bazel/json_input.h"

static void release(void *value) { json_decref(value); }

json_t *ct_json_release_later(ct_context *cx, json_t *value) {
    ct_defer(cx, release, value);
    return value;
}

json_t *ct_json_parse(ct_context *cx, const char *text) { return ct_json_release_later(cx, json_loads(text, 0, NULL)); }

const char *ct_json_string(ct_context *cx, const json_t *value) {
    return json_is_string(value) ? ct_copy(cx, json_string_value(value), json_string_length(value)) : "";
}
