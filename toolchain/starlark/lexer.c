#include "starlark/lexer.h"

#include <ctype.h>

static bool is_word_character(char c) { return isalnum((unsigned char)c) || c == '_'; }

static ct_lexeme lex_string(const char **rest, ct_lexeme lexeme) {
    const char *quotes = lexeme.opening;
    size_t width = quotes[1] == *quotes && quotes[2] == *quotes ? 3 : 1;
    const char *at = lexeme.start = quotes + width;
    while (*at && strncmp(at, quotes, width) != 0 && (width == 3 || *at != '\n')) {
        bool ends_windows_line = ct_has_prefix(at, "\\\r\n");
        at += *at == '\\' && at[1] ? 2 + ends_windows_line : 1;
    }
    *rest = *at == *quotes ? at + width : at;
    lexeme.kind = CT_TOKEN_STRING;
    lexeme.length = (size_t)(at - lexeme.start);
    return lexeme;
}

ct_lexeme ct_lex(const char **rest) {
    const char *at = *rest, *line = NULL;
    while (*at == '#' || isspace((unsigned char)*at)) {
        line = *at == '\n' ? at + 1 : line;
        at += *at == '#' ? strcspn(at, "\n") : 1;
    }
    ct_lexeme lexeme = {CT_TOKEN_WORD, .start = at, .opening = at, .line = line};
    if (*at == '"' || *at == '\'') {
        return lex_string(rest, lexeme);
    }
    while (is_word_character(at[lexeme.length])) {
        lexeme.length++;
    }
    if (!lexeme.length) {
        lexeme.kind = *at ? CT_TOKEN_MARK : CT_TOKEN_END;
        lexeme.length = *at != '\0';
    }
    *rest = at + lexeme.length;
    return lexeme;
}

ct_tokens ct_tokens_of(ct_context *cx, const char *text) {
    ct_tokens tokens = {0};
    struct {
        size_t *items;
        size_t count, capacity;
    } open = {0};
    const char *rest = text;
    for (ct_lexeme lexeme; (lexeme = ct_lex(&rest)).kind != CT_TOKEN_END;) {
        const char *line = lexeme.line || tokens.count ? lexeme.line : text;
        ct_token token = {lexeme.kind, ct_replace(cx, ct_copy(cx, lexeme.start, lexeme.length), "\r\n", "\n"),
                          .indent = line && !open.count ? (size_t)(lexeme.opening - line) + 1 : 0};
        if (strchr("([{", *lexeme.opening)) {
            CT_PUSH(cx, &open, tokens.count);
        } else if (strchr(")]}", *lexeme.opening) && open.count) {
            tokens.items[open.items[--open.count]].end = tokens.count;
        }
        CT_PUSH(cx, &tokens, token);
    }
    while (open.count) {
        tokens.items[open.items[--open.count]].end = tokens.count;
    }
    return tokens;
}
