#include "bundle/tokens.h"

#include <ctype.h>

static bool is_word_character(char c) { return isalnum((unsigned char)c) || c == '_'; }

/* Each of these returns what follows the token. */
static const char *read_string(ct_context *cx, const char *at, ct_token *token) {
    char quotes[4] = {*at};
    if (at[1] == *at && at[2] == *at) {
        quotes[1] = quotes[2] = *at;
    }
    const char *start = at + strlen(quotes);
    for (at = start; *at && !ct_has_prefix(at, quotes);) {
        at += *at == '\\' && at[1] ? 2 : 1;
    }
    token->kind = CT_TOKEN_STRING;
    token->text = ct_replace(cx, ct_copy(cx, start, (size_t)(at - start)), "\r\n", "\n");
    return *at ? at + strlen(quotes) : at;
}

static const char *read_token(ct_context *cx, const char *at, ct_token *token) {
    if (*at == '"' || *at == '\'') {
        return read_string(cx, at, token);
    }
    size_t length = 1;
    token->kind = is_word_character(*at) ? CT_TOKEN_WORD : CT_TOKEN_MARK;
    while (token->kind == CT_TOKEN_WORD && is_word_character(at[length])) {
        length++;
    }
    token->text = ct_copy(cx, at, length);
    return at + length;
}

ct_tokens ct_tokens_of(ct_context *cx, const char *text) {
    ct_tokens tokens = {0};
    struct {
        size_t *items;
        size_t count, capacity;
    } open = {0};
    const char *line = text; /* NULL once it has a token, or goes on from the one before */
    for (const char *at = text; *at;) {
        if (*at == '#') {
            at += strcspn(at, "\n");
        } else if (isspace((unsigned char)*at)) {
            line = *at == '\n' && !open.count ? at + 1 : line;
            at++;
        } else {
            ct_token token = {.indent = line ? (size_t)(at - line) + 1 : 0};
            line = NULL;
            if (strchr("([{", *at)) {
                CT_PUSH(cx, &open, tokens.count);
            } else if (strchr(")]}", *at) && open.count) {
                tokens.items[open.items[--open.count]].end = tokens.count;
            }
            at = read_token(cx, at, &token);
            CT_PUSH(cx, &tokens, token);
        }
    }
    while (open.count) {
        tokens.items[open.items[--open.count]].end = tokens.count;
    }
    return tokens;
}
