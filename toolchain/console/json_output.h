/* The parts that all reports in JSON share. docs/commands.md describes them. Each function returns a new reference. */
#ifndef CT_CONSOLE_JSON_OUTPUT_H
#define CT_CONSOLE_JSON_OUTPUT_H

#include "base/list.h"

#include <jansson.h>

/* With its secrets hidden, and U+FFFD for each byte that is not UTF-8. JSON's null for NULL. */
json_t *ct_json_text(ct_context *cx, const char *text);
json_t *ct_json_texts(ct_context *cx, ct_list texts);

/* Adds a message to `object`: its first line as "summary", and the others, not indented, as "details". */
json_t *ct_json_with_message(ct_context *cx, json_t *object, const char *message);
json_t *ct_json_messages(ct_context *cx, ct_list messages);

/* The value on one line. This takes the reference. */
const char *ct_json_dump(ct_context *cx, json_t *value);

#endif
