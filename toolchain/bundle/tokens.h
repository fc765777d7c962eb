/* Starlark as a row of tokens, without comments and spacing. Any text has one. */
#ifndef CT_BUNDLE_TOKENS_H
#define CT_BUNDLE_TOKENS_H

#include "base/list.h"

enum ct_token_kind { CT_TOKEN_WORD, CT_TOKEN_STRING, CT_TOKEN_MARK };

typedef struct {
    enum ct_token_kind kind;
    const char *text; /* of a string: what is between its quotes, with escapes as written */
    size_t indent;    /* one more than its column if it starts a statement, and otherwise 0 */
    size_t end;       /* of an opening bracket: the index of its partner, or the number of tokens */
} ct_token;

typedef struct {
    ct_token *items;
    size_t count, capacity;
} ct_tokens;

ct_tokens ct_tokens_of(ct_context *cx, const char *text);

#endif
