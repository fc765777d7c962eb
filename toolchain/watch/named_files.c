#include "watch/named_files.h"

#include "base/buffer.h"

static const char *skip_blanks(const char *text) { return text + strspn(text, " \t"); }

ct_list ct_quoted_includes(ct_context *cx, const char *text) {
    ct_list names = {0};
    for (const char *at = strchr(text, '#'); at; at = strchr(at + 1, '#')) {
        const char *directive = skip_blanks(at + 1);
        if (!ct_has_prefix(directive, "include") && !ct_has_prefix(directive, "import")) {
            continue;
        }
        const char *name = ct_skip_prefix(skip_blanks(directive + strcspn(directive, " \t\"<\n")), "\"");
        if (name) {
            ct_list_add(cx, &names, ct_copy(cx, name, strcspn(name, "\"\n")));
        }
    }
    return names;
}

static const char *without_comments(ct_context *cx, const char *text) {
    ct_buffer code = {0};
    for (const char *start, *end; (start = strstr(text, "/*")) && (end = strstr(start + 2, "*/")); text = end + 2) {
        ct_buffer_add(cx, &code, text, (size_t)(start - text));
        ct_buffer_put(cx, &code, " ");
    }
    ct_buffer_put(cx, &code, text);
    return code.data;
}

ct_list ct_linker_script_paths(ct_context *cx, const char *text) {
    ct_list paths = {0}, pieces = ct_list_split(cx, CT_CONCAT(cx, " ", without_comments(cx, text)), "\"");
    for (size_t i = 0; i < pieces.count; i++) {
        bool is_quoted = i % 2 == 1;
        ct_list words = ct_list_split(cx, pieces.items[i], is_quoted ? "" : " \t\r\n(),;");
        CT_EACH(word, words) {
            bool is_included = word_at > words.items && ct_equal(word_at[-1], "INCLUDE");
            if (is_included || (strchr(word, '/') && !strchr(word, '*') && !ct_has_suffix(word, "/"))) {
                ct_list_add(cx, &paths, word);
            }
        }
    }
    return paths;
}
