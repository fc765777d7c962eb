/* Reading the JSON that Bazel writes. */
#ifndef CT_BAZEL_JSON_INPUT_H
#define CT_BAZEL_JSON_INPUT_H

#include <jansson.h>

#include "base/context.h"

/* `value`, which is released with the context's clean-ups. */
json_t *ct_json_release_later(ct_context *cx, json_t *value);
/* NULL if it is not JSON, which Jansson's getters take as empty. The value lasts until the context's clean-ups run. */
json_t *ct_json_parse(ct_context *cx, const char *text);
/* A copy of a string value, and "" for any other. */
const char *ct_json_string(ct_context *cx, const json_t *value);

#endif
