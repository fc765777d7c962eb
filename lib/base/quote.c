#include "base/quote.h"

#include "base/buffer.h"
#include "base/secret.h"

#define PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%"
#define SPACE " \t\n\r\f\v"

bool ct_is_plain_arg(const char *arg) { return *arg && !arg[strspn(arg, PLAIN)]; }

/* Puts replacements[i] for each special[i], and `quote` at both ends. */
static const char *replace(ct_context *cx, const char *text, const char *quote, const char *special,
                           const char *const replacements[]) {
    ct_buffer quoted = {0};
    ct_buffer_put(cx, &quoted, quote);
    for (size_t run; text[run = strcspn(text, special)]; text += run + 1) {
        ct_buffer_add(cx, &quoted, text, run);
        ct_buffer_put(cx, &quoted, replacements[strchr(special, text[run]) - special]);
    }
    ct_buffer_put(cx, &quoted, text);
    ct_buffer_put(cx, &quoted, quote);
    return quoted.data;
}

const char *ct_quote_shell(ct_context *cx, const char *arg) {
    return ct_is_plain_arg(arg) ? arg : replace(cx, arg, "'", "'", (const char *[]){"'\\''"});
}

const char *ct_quote_command(ct_context *cx, ct_list args) {
    ct_list quoted = {0};
    CT_EACH(arg, args) {
        ct_list_add(cx, &quoted, ct_quote_shell(cx, arg));
    }
    return ct_list_join(cx, quoted, " ");
}

const char *ct_quote_bash(ct_context *cx, const char *arg) {
    if (ct_is_plain_arg(arg)) {
        return arg;
    }
    ct_buffer quoted = {0};
    ct_buffer_put(cx, &quoted, "$'");
    for (const unsigned char *at = (const unsigned char *)arg; *at; at++) {
        bool is_safe = *at >= ' ' && *at <= '~' && !strchr("'\\", *at);
        ct_buffer_print(cx, &quoted, is_safe ? "%c" : "\\%03o", *at);
    }
    ct_buffer_put(cx, &quoted, "'");
    return quoted.data;
}

const char *ct_quote_response(ct_context *cx, const char *arg) {
    if (*arg && !strpbrk(arg, SPACE "\\\"'")) {
        return arg;
    }
    return replace(cx, arg, "\"", "\\\"", (const char *[]){"\\\\", "\\\""});
}

const char *ct_quote_depfile(ct_context *cx, const char *path) {
    ct_buffer quoted = {0};
    for (const char *at = path; *at; at++) {
        /* Backslashes are doubled only where a blank follows them. */
        char next = at[strspn(at, "\\")];
        if (*at == '#' || next == ' ' || next == '\t') {
            ct_buffer_put(cx, &quoted, "\\");
        }
        if (*at == '$') {
            ct_buffer_put(cx, &quoted, "$");
        }
        ct_buffer_add(cx, &quoted, at, 1);
    }
    return ct_buffer_text(quoted);
}

const char *ct_quote_string(ct_context *cx, const char *text) {
    return replace(cx, text, "\"", "\\\"\n\r\t", (const char *[]){"\\\\", "\\\"", "\\n", "\\r", "\\t"});
}

const char *ct_quote_bazelrc(ct_context *cx, const char *arg) {
    if (strpbrk(arg, "\n\r")) {
        return NULL;
    }
    /* Bazel takes a backslash as an escape between single quotes too. */
    return ct_is_plain_arg(arg) ? arg : replace(cx, arg, "'", "\\'", (const char *[]){"\\\\", "\\'"});
}

const char *ct_quote_terminal(ct_context *cx, const char *text) {
    unsigned char *safe = (unsigned char *)CT_CONCAT(cx, ct_hide_secrets(cx, text));
    for (unsigned char *at = safe; *at; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0) { /* U+0080 to U+009F are controls too */
            at[0] = at[1] = '?';
        } else if ((*at < ' ' && *at != '\n' && *at != '\t') || *at == 0x7f) {
            *at = '?';
        }
    }
    return (const char *)safe;
}

static void quote_error(ct_context *cx, void *unused) {
    (void)unused;
    cx->error = ct_quote_terminal(cx, cx->error);
}

const char *ct_printable_error(ct_context *cx) {
    ct_try(cx, quote_error, NULL);
    return cx->error;
}

ct_list ct_split_shell(ct_context *cx, const char *text, const char *source) {
    ct_list args = {0};
    char *out = ct_alloc(cx, strlen(text) + 1), quote = 0;
    bool in_arg = false;
    for (const char *at = text; *at; at++) {
        bool escape = *at == '\\' && at[1] && (!quote || (quote == '"' && strchr("$`\"\\\n", at[1])));
        if (escape && at[1] == '\n') {
            at++;
        } else if (!quote && strchr(SPACE, *at)) {
            if (in_arg) {
                out++; /* past the NUL that ends the argument */
            }
            in_arg = false;
        } else {
            if (!in_arg) {
                ct_list_add(cx, &args, out);
            }
            in_arg = true;
            if (escape) {
                *out++ = *++at;
            } else if (*at == quote) {
                quote = 0;
            } else if (!quote && (*at == '"' || *at == '\'')) {
                quote = *at;
            } else {
                *out++ = *at;
            }
        }
    }
    if (quote) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s has an unbalanced quote\n  a %c is never closed in: %.200s\n"
                "  close it, or put a backslash before it",
                source, quote, text);
    }
    return args;
}

ct_list ct_split_response(ct_context *cx, char *text) {
    ct_list args = {0};
    char *at = text + (ct_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0);
    while (*(at += strspn(at, SPACE))) {
        ct_list_add(cx, &args, at);
        at += strcspn(at, SPACE "\\\"'");
        char *out = at;
        for (char quote = 0; *at && (quote || !strchr(SPACE, *at)); at++) {
            if (*at == '\\' && at[1]) {
                *out++ = *++at;
            } else if (*at == quote) {
                quote = 0;
            } else if (!quote && (*at == '"' || *at == '\'')) {
                quote = *at;
            } else {
                *out++ = *at;
            }
        }
        if (*at) {
            at++;
        }
        *out = '\0';
    }
    return args;
}
