/* JSON for reports, built from the inside out: each function returns a value's text. */
#ifndef CT_BASE_JSON_H
#define CT_BASE_JSON_H

#include "base/list.h"

const char *ct_json_text(ct_context *cx, const char *text); /* with its secrets hidden; null for NULL */
const char *ct_json_texts(ct_context *cx, ct_list texts);
const char *ct_json_number(ct_context *cx, size_t number);
const char *ct_json_bool(bool value);
const char *ct_json_array(ct_context *cx, ct_list values);
/* From a name, its value, a name, its value... */
const char *ct_json_object(ct_context *cx, ct_list members);
#define CT_JSON_OBJECT(cx, ...) ct_json_object((cx), CT_LIST(__VA_ARGS__))
/* A message, whose first line is the thing: {"summary": that line, "details": [the others, not indented]}. */
ct_list ct_json_message_members(ct_context *cx, const char *message);
const char *ct_json_messages(ct_context *cx, ct_list messages);

#endif
