#include "cc/depfile.h"

#include "base/buffer.h"
#include "base/path.h"
#include "base/quote.h"

struct scanner {
    const char *at;
    char *out;        /* room for every path, unquoted */
    bool after_colon; /* in the current rule */

    const char *start, *path; /* the path just read, which ends at `at` */
    bool is_target;
};

/* The length of a backslash and a line break at `at`, or 0. */
static size_t continuation(const char *at) {
    if (at[0] != '\\') {
        return 0;
    }
    if (at[1] == '\n') {
        return 2;
    }
    return at[1] == '\r' && at[2] == '\n' ? 3 : 0;
}

static bool ends_path(const char *at) { return !*at || strchr(" \t\r\n", *at) || continuation(at); }

/* A colon inside a name is not quoted, so only one that ends a path ends the targets. */
static bool ends_targets(const struct scanner *scanner) {
    return !scanner->after_colon && *scanner->at == ':' && ends_path(scanner->at + 1);
}

/* Before a blank, backslashes come in pairs, and an odd one quotes the blank. Before # only the last one quotes. */
static void read_backslashes(struct scanner *scanner) {
    size_t run = strspn(scanner->at, "\\");
    char next = scanner->at[run];
    bool blank = next == ' ' || next == '\t';
    size_t kept = run;
    if (blank) {
        kept = run / 2;
    } else if (next == '#' || continuation(scanner->at + run - 1)) {
        kept = run - 1;
    }
    memset(scanner->out, '\\', kept);
    scanner->out += kept;
    scanner->at += blank || next == '#' ? run : kept;
    if (blank && run % 2) {
        *scanner->out++ = *scanner->at++;
    }
}

static bool next_path(struct scanner *scanner) {
    while (*scanner->at && (ends_path(scanner->at) || ends_targets(scanner))) {
        if (*scanner->at == '\n' || *scanner->at == ':') {
            scanner->after_colon = *scanner->at == ':';
        }
        scanner->at += continuation(scanner->at) ? continuation(scanner->at) : 1;
    }
    scanner->start = scanner->at;
    scanner->path = scanner->out;
    scanner->is_target = !scanner->after_colon;
    for (;;) {
        size_t run = strcspn(scanner->at, " \t\r\n\\$:");
        memcpy(scanner->out, scanner->at, run);
        scanner->out += run;
        scanner->at += run;
        if (ends_path(scanner->at) || ends_targets(scanner)) {
            break;
        }
        if (*scanner->at == '\\') {
            read_backslashes(scanner);
        } else {
            if (ct_has_prefix(scanner->at, "$$")) {
                scanner->at++;
            }
            *scanner->out++ = *scanner->at++;
        }
    }
    scanner->out++;
    return scanner->at != scanner->start;
}

static struct scanner start_scanner(ct_context *cx, const char *text) {
    return (struct scanner){.at = text, .out = ct_alloc(cx, strlen(text) + 2)};
}

ct_list ct_depfile_parse(ct_context *cx, const char *text) {
    ct_list paths = {0};
    for (struct scanner scanner = start_scanner(cx, text); next_path(&scanner);) {
        if (!scanner.is_target) {
            ct_list_add(cx, &paths, scanner.path);
        }
    }
    return paths;
}

const char *ct_depfile_rewrite(ct_context *cx, const char *text,
                               const char *(*change)(ct_context *, const void *data, const char *path),
                               const void *data) {
    ct_buffer rewritten = {0};
    const char *copied = text;
    for (struct scanner scanner = start_scanner(cx, text); next_path(&scanner);) {
        const char *path = change(cx, data, scanner.path);
        if (path == scanner.path || (!path && scanner.is_target)) {
            continue;
        }
        ct_buffer_add(cx, &rewritten, copied, (size_t)(scanner.start - copied));
        ct_buffer_put(cx, &rewritten, path ? ct_quote_depfile(cx, path) : "");
        copied = scanner.at;
    }
    if (copied == text) {
        return text;
    }
    ct_buffer_put(cx, &rewritten, copied);
    return rewritten.data;
}

const char *ct_depfile_rule(ct_context *cx, const char *target, ct_list prerequisites) {
    ct_buffer rule = {0};
    ct_buffer_print(cx, &rule, "%s:", ct_quote_depfile(cx, target));
    CT_EACH(path, prerequisites) {
        ct_buffer_print(cx, &rule, " \\\n %s", ct_quote_depfile(cx, path));
    }
    ct_buffer_put(cx, &rule, "\n");
    return rule.data;
}

bool ct_depfile_is_a_file(const char *path) { return path && !ct_path_is_stream(path); }
