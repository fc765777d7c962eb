/* The one lexer of Starlark. It passes over comments and spacing, and no text is an error. */
#ifndef CT_STARLARK_LEXER_H
#define CT_STARLARK_LEXER_H

#include "base/list.h"

enum ct_token_kind { CT_TOKEN_WORD, CT_TOKEN_STRING, CT_TOKEN_MARK, CT_TOKEN_END };

/* A token where it lies in the text. */
typedef struct {
    enum ct_token_kind kind;
    const char *start; /* of a string, after its quotes */
    size_t length;
    const char *opening; /* its very first character */
    const char *line;    /* the start of its line, if it is the first there; otherwise NULL */
} ct_lexeme;

/* Reads one token, and moves `rest` past it. This allocates nothing, for the megabytes that a project has. */
ct_lexeme ct_lex(const char **rest);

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

/* A whole text, with its statements and brackets marked. */
ct_tokens ct_tokens_of(ct_context *cx, const char *text);

#endif
