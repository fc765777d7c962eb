/* The types of settings, and how a value of each is read from text. */
#ifndef CT_SETTINGS_VALUE_H
#define CT_SETTINGS_VALUE_H

#include "inputs/inputs.h"

#define CT_NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."

enum ct_value_type {
    CT_COMMAND,     /* a program, perhaps with a launcher and flags */
    CT_FLAGS,       /* split as a shell would */
    CT_BAZEL_FLAGS, /* with colons between them, as in BAZEL_CXXOPTS */
    CT_PATHS,
    CT_PATTERNS,
    CT_FAMILIES,
    CT_NAMES,        /* of recipes */
    CT_LIBRARIES,    /* such names, and absolute prefixes */
    CT_REPOSITORIES, /* by plain or canonical names, each perhaps with /FILE or @ID */
    CT_PATH,
    CT_TEXT,
    CT_BOOLEAN, /* reads as "true" or "false" */
};

/* Where a value was written. */
typedef struct {
    const char *name; /* for errors */
    const char *dir;  /* what a relative path starts from */
} ct_value_place;

bool ct_value_type_is_list(enum ct_value_type type);
/* A name without its leading @. It may have `marks` too. Fails for text that cannot be one. */
const char *ct_value_parse_name(ct_context *cx, const char *text, const char *marks, ct_value_place place);
/* A whole value from one string. */
ct_list ct_value_parse(ct_context *cx, ct_inputs *inputs, enum ct_value_type type, const char *text,
                       ct_value_place place);
/* A value from a YAML list, where each item is one argument. */
ct_list ct_value_parse_items(ct_context *cx, enum ct_value_type type, ct_list items, ct_value_place place);

#endif
