#include "package/hooked.h"

#include "base/path.h"
#include "package/mirror.h"
#include "starlark/file_search.h"
#include "starlark/lexer.h"

#define HOOK_FILE "crosstie_hook.bzl"

static bool is_word(ct_lexeme lexeme, const char *word) {
    return lexeme.kind == CT_TOKEN_WORD && lexeme.length == strlen(word) && ct_has_prefix(lexeme.start, word);
}

/* The call has to stay in its file: Bazel 6 looks for a rule in the file that called repository_rule. */
const char *ct_hooked_text(ct_context *cx, const char *text, const char *function) {
    ct_buffer hooked = {0};
    ct_buffer_print(cx, &hooked, "load(\":" HOOK_FILE "\", _crosstie_hook = \"hook_%s\")\n", function);
    const char *rest = text, *copied = text;
    size_t depth = 0; /* of brackets, within the call */
    ct_lexeme before = {.start = "", .opening = ""}, last = before;
    for (ct_lexeme lexeme; (lexeme = ct_lex(&rest)).kind != CT_TOKEN_END; before = last, last = lexeme) {
        bool starts = !depth && *lexeme.opening == '(' && is_word(last, function) && *before.opening != '.' &&
                      !is_word(before, "def");
        depth += (starts || depth) && strchr("([{", *lexeme.opening);
        bool ends = depth && strchr(")]}", *lexeme.opening) && --depth == 0;
        if (starts || ends) {
            ct_buffer_add(cx, &hooked, copied, (size_t)(rest - copied));
            ct_buffer_put(cx, &hooked, starts ? "**_crosstie_hook(" : ")");
            copied = rest;
        }
    }
    ct_buffer_put(cx, &hooked, copied);
    return copied == text ? NULL : hooked.data;
}

ct_tree ct_hooked_mirror(ct_context *cx, ct_inputs *inputs, const char *dir, ct_list files, const ct_hook *hook) {
    ct_mirror mirror = {dir, .changed.name = "hooked"};
    ct_list places = {0};
    CT_EACH(file, files) {
        const char *text = ct_starlark_file_text(cx, inputs, ct_path_join(cx, dir, file));
        text = text ? ct_hooked_text(cx, text, hook->function) : NULL;
        if (!text) {
            continue;
        }
        ct_tree_add(cx, &mirror.changed, file, CT_TEXT_FILE, text);
        /* Any folder above the file may be its package. */
        ct_list_add(cx, &places, HOOK_FILE);
        for (const char *slash = strchr(file, '/'); slash; slash = strchr(slash + 1, '/')) {
            ct_list_add(cx, &places, ct_format(cx, "%.*s/" HOOK_FILE, (int)(slash - file), file));
        }
    }
    places = ct_list_unique(cx, places);
    const char *text = ct_replace(cx, hook->text, "\"CROSSTIE_DATA\"", hook->data);
    CT_EACH(place, places) {
        ct_tree_add(cx, &mirror.changed, place, CT_TEXT_FILE, text);
    }
    return ct_mirror_tree(cx, inputs, &mirror);
}
