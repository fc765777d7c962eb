/* What a Starlark file says on its face: calls, and the literals in them. Nothing is evaluated, and no text is an
 * error, so this also reads templates and the output of `bazel query --output=build`. */
#ifndef CT_STARLARK_CALLS_H
#define CT_STARLARK_CALLS_H

#include "base/list.h"

enum ct_literal_kind { CT_EXPRESSION, CT_IDENTIFIER, CT_STRING, CT_INTEGER, CT_TRUTH, CT_STRING_LIST, CT_DICTIONARY };

typedef struct {
    ct_list keys;
    ct_list texts; /* each string of a branch, after its key */
} ct_select;

typedef struct {
    const char *keyword; /* NULL for a positional one */
    enum ct_literal_kind kind;
    ct_list texts; /* each string in it; of an identifier, an integer or a truth value, its spelling */
    struct {
        ct_select *items;
        size_t count, capacity;
    } selects;
    ct_list plain; /* if it has a select(): the strings outside of those */
} ct_argument;

typedef struct {
    const char *function;    /* with any dots, like "python.toolchain" */
    const char *assigned_to; /* or NULL */
    ct_argument *items;
    size_t count, capacity;
} ct_starlark_call;

typedef struct {
    ct_starlark_call *items;
    size_t count, capacity;
} ct_starlark_calls;

typedef struct {
    ct_starlark_calls calls; /* one inside another's arguments is left out */
    ct_list at_strings;      /* the strings that start with @ */
    ct_list inner_texts;     /* those with a load in them, such as a build_file_content */

} ct_starlark;

/* Keeps the calls of `functions`, or of any function if that is empty. */
ct_starlark ct_starlark_read(ct_context *cx, const char *text, ct_list functions);

const ct_argument *ct_call_find(const ct_starlark_call *call, const char *keyword); /* NULL if absent */
ct_list ct_call_texts(const ct_starlark_call *call, const char *keyword);
/* NULL unless it is one string that is not empty. */
const char *ct_call_string(const ct_starlark_call *call, const char *keyword);
/* The text of the positional argument at `index`, or NULL. */
const char *ct_call_positional(const ct_starlark_call *call, size_t index);

bool ct_is_identifier(const char *text);
/* A list of strings, as Starlark. */
const char *ct_starlark_list(ct_context *cx, ct_list items);

#endif
