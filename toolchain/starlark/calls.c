#include "starlark/calls.h"

#include <ctype.h>

#include "base/quote.h"
#include "starlark/lexer.h"

#define IDENTIFIER_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/* Unlike the lexer's, a word has its dots, a raw string its prefix, and == is one mark. */

struct token {
    enum ct_token_kind kind;
    const char *start; /* of a string, after its quotes */
    size_t length;
    bool is_raw;
};

struct reader {
    ct_context *cx;
    const char *rest;
    struct token token, ahead;
    ct_starlark found;
};

static struct token scan(const char **rest) {
    ct_lexeme lexeme = ct_lex(rest);
    while (*lexeme.opening == '\\') {
        lexeme = ct_lex(rest);
    }
    bool is_raw =
        lexeme.kind == CT_TOKEN_WORD && lexeme.length == 1 && *lexeme.start == 'r' && (**rest == '"' || **rest == '\'');
    if (is_raw) {
        lexeme = ct_lex(rest);
    } else if (lexeme.kind == CT_TOKEN_WORD || *lexeme.opening == '.' || ct_has_prefix(lexeme.opening, "==")) {
        bool is_comparison = *lexeme.start == '=';
        lexeme.kind = is_comparison ? CT_TOKEN_MARK : CT_TOKEN_WORD;
        lexeme.length = is_comparison ? 2 : strspn(lexeme.start, IDENTIFIER_CHARACTERS ".");
        *rest = lexeme.start + lexeme.length;
    }
    return (struct token){lexeme.kind, lexeme.start, lexeme.length, is_raw};
}

static char unescape(char letter) {
    static const char letters[] = "nrt", characters[] = "\n\r\t";
    const char *found = strchr(letters, letter);
    if (found) {
        return characters[found - letters];
    }
    return letter;
}

static const char *text_of(ct_context *cx, struct token token) {
    char *text = ct_copy(cx, token.start, token.length), *end = text;
    if (token.kind != CT_TOKEN_STRING || token.is_raw) {
        return text;
    }
    for (const char *at = text; *at; at++) {
        if (*at != '\\' || !at[1]) {
            *end++ = *at;
        } else if (*++at != '\n') {
            *end++ = unescape(*at);
        }
    }
    *end = '\0';
    return text;
}

static bool has_load(struct token string) {
    static const char load[] = "load(";
    for (size_t i = 0; i + sizeof load <= string.length; i++) {
        if (memcmp(string.start + i, load, sizeof load - 1) == 0) {
            return true;
        }
    }
    return false;
}

static void advance(struct reader *reader) {
    struct token token = reader->token = reader->ahead;
    reader->ahead = scan(&reader->rest);
    if (token.kind == CT_TOKEN_STRING && *token.start == '@') {
        ct_list_add(reader->cx, &reader->found.at_strings, text_of(reader->cx, token));
    } else if (token.kind == CT_TOKEN_STRING && has_load(token)) {
        ct_list_add(reader->cx, &reader->found.inner_texts, text_of(reader->cx, token));
    }
}

static bool is_one_of(struct token token, const char *characters) {
    return token.kind == CT_TOKEN_MARK && token.length == 1 && strchr(characters, *token.start);
}

static enum ct_literal_kind kind_of_word(const char *word) {
    if (isdigit((unsigned char)*word)) {
        return CT_INTEGER;
    }
    return ct_equal(word, "True") || ct_equal(word, "False") ? CT_TRUTH : CT_IDENTIFIER;
}

static bool is_wanted(struct token name, ct_list functions) {
    CT_EACH(function, functions) {
        if (strlen(function) == name.length && memcmp(function, name.start, name.length) == 0) {
            return true;
        }
    }
    return !functions.count;
}

static void add_string(const struct reader *reader, ct_argument *argument, bool is_in_select) {
    ct_context *cx = reader->cx;
    const char *text = text_of(cx, reader->token);
    ct_select *select = is_in_select ? &argument->selects.items[argument->selects.count - 1] : NULL;
    ct_list_add(cx, &argument->texts, text);
    if (select && is_one_of(reader->ahead, ":")) {
        ct_list_add(cx, &select->keys, text);
    } else if (select && select->keys.count) {
        CT_ADD(cx, &select->texts, select->keys.items[select->keys.count - 1], text);
    } else if (argument->selects.count) {
        ct_list_add(cx, &argument->plain, text);
    }
}

/* Stops at the comma or bracket that ends it. */
static ct_argument read_argument(struct reader *reader) {
    ct_context *cx = reader->cx;
    ct_argument argument = {0};
    if (reader->token.kind == CT_TOKEN_WORD && is_one_of(reader->ahead, "=")) {
        argument.keyword = text_of(cx, reader->token);
        advance(reader);
        advance(reader);
    }
    struct token first = reader->token;
    size_t depth = 0, count = 0, select_depth = SIZE_MAX;
    for (; reader->token.kind != CT_TOKEN_END && (depth || !is_one_of(reader->token, ",)]}"));
         advance(reader), count++) {
        if (is_wanted(reader->token, CT_LIST("select")) && is_one_of(reader->ahead, "(")) {
            argument.plain = argument.selects.count ? argument.plain : ct_list_copy(cx, argument.texts);
            CT_PUSH(cx, &argument.selects, (ct_select){0});
            select_depth = depth;
        } else if (is_one_of(reader->token, "([{")) {
            depth++;
        } else if (is_one_of(reader->token, ")]}")) {
            select_depth = --depth == select_depth ? SIZE_MAX : select_depth;
        } else if (reader->token.kind == CT_TOKEN_STRING) {
            add_string(reader, &argument, select_depth != SIZE_MAX);
        }
    }
    if (is_one_of(first, "[{")) {
        argument.kind = *first.start == '[' ? CT_STRING_LIST : CT_DICTIONARY;
    } else if (count == 1 && first.kind == CT_TOKEN_STRING) {
        argument.kind = CT_STRING;
    } else if (count == 1 && first.kind == CT_TOKEN_WORD) {
        ct_list_add(cx, &argument.texts, text_of(cx, first));
        argument.kind = kind_of_word(argument.texts.items[0]);
    }
    return argument;
}

static ct_starlark_call read_call(struct reader *reader) {
    ct_starlark_call call = {.function = text_of(reader->cx, reader->token)};
    advance(reader);
    do {
        advance(reader);
        if (!is_one_of(reader->token, ")")) {
            CT_PUSH(reader->cx, &call, read_argument(reader));
        }
    } while (is_one_of(reader->token, ","));
    return call;
}

ct_starlark ct_starlark_read(ct_context *cx, const char *text, ct_list functions) {
    struct reader reader = {.cx = cx, .rest = text};
    reader.ahead = scan(&reader.rest);
    struct token last = {0}, before_last = {0};
    for (advance(&reader); reader.token.kind != CT_TOKEN_END; advance(&reader)) {
        if (reader.token.kind == CT_TOKEN_WORD && is_one_of(reader.ahead, "(") && is_wanted(reader.token, functions)) {
            ct_starlark_call call = read_call(&reader);
            if (is_one_of(last, "=") && before_last.kind == CT_TOKEN_WORD) {
                call.assigned_to = text_of(cx, before_last);
            }
            CT_PUSH(cx, &reader.found.calls, call);
        }
        before_last = last;
        last = reader.token;
    }
    return reader.found;
}

const ct_argument *ct_call_find(const ct_starlark_call *call, const char *keyword) {
    CT_EACH_ITEM(ct_argument, argument, *call) {
        if (ct_equal(argument->keyword, keyword)) {
            return argument;
        }
    }
    return NULL;
}

ct_list ct_call_texts(const ct_starlark_call *call, const char *keyword) {
    const ct_argument *argument = ct_call_find(call, keyword);
    return argument ? argument->texts : (ct_list){0};
}

const char *ct_call_string(const ct_starlark_call *call, const char *keyword) {
    const ct_argument *argument = ct_call_find(call, keyword);
    return argument && argument->kind == CT_STRING && *argument->texts.items[0] ? argument->texts.items[0] : NULL;
}

const char *ct_call_positional(const ct_starlark_call *call, size_t index) {
    return index < call->count && !call->items[index].keyword ? ct_list_first(call->items[index].texts) : NULL;
}

bool ct_is_identifier(const char *text) {
    return *text && !isdigit((unsigned char)*text) && !text[strspn(text, IDENTIFIER_CHARACTERS)];
}

const char *ct_starlark_list(ct_context *cx, ct_list items) {
    ct_list quoted = {0};
    CT_EACH(item, items) {
        ct_list_add(cx, &quoted, ct_quote_string(cx, item));
    }
    return CT_CONCAT(cx, "[", ct_list_join(cx, quoted, ", "), "]");
}
