#include "repos/answers.h"

#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"

/* One value a line, and "end" after each list. The key comes last, so a file that was cut short matches none. */
#define ANSWERS_FILE ".repositories"

static void put(ct_context *cx, ct_buffer *text, const char *value) {
    ct_buffer_print(cx, text, "%s\n", ct_quote_response(cx, CT_CONCAT(cx, "=", value ? value : "")));
}

static void put_list(ct_context *cx, ct_buffer *text, ct_list list) {
    CT_EACH(item, list) {
        put(cx, text, item);
    }
    ct_buffer_put(cx, text, "end\n");
}

const char *ct_answers_text(ct_context *cx, const char *key, const ct_answers *answers) {
    ct_buffer text = {0};
    put(cx, &text, answers->has_modules ? "modules" : NULL);
    put(cx, &text, answers->has_workspace ? "workspace" : NULL);
    put(cx, &text, answers->install_base);
    put(cx, &text, answers->output_base);
    put(cx, &text, answers->workspace_rules);
    put_list(cx, &text, answers->overridden);
    put_list(cx, &text, answers->unavailable);
    put_list(cx, &text, answers->foreign_modules);
    put_list(cx, &text, answers->canonical_names);
    put(cx, &text, key);
    return text.data;
}

void ct_answers_save(ct_context *cx, const char *package_dir, const char *text) {
    ct_file_put(cx, ct_path_join(cx, package_dir, ANSWERS_FILE), text);
}

struct reader {
    ct_list words;
    size_t at;
};

static const char *take(struct reader *reader) {
    const char *word = reader->at < reader->words.count ? reader->words.items[reader->at++] : "";
    return *word == '=' && word[1] ? word + 1 : NULL;
}

static ct_list take_list(ct_context *cx, struct reader *reader) {
    ct_list list = {0};
    for (const char *item; (item = take(reader));) {
        ct_list_add(cx, &list, item);
    }
    return list;
}

const char *ct_answers_load(ct_context *cx, const char *package_dir, ct_answers *answers) {
    ct_buffer text;
    if (!ct_file_read(cx, ct_path_join(cx, package_dir, ANSWERS_FILE), 256 * CT_MIB, &text) || !text.length) {
        return NULL;
    }
    struct reader reader = {.words = ct_split_response(cx, text.data)};
    *answers = (ct_answers){0};
    answers->has_modules = take(&reader);
    answers->has_workspace = take(&reader);
    answers->install_base = take(&reader);
    answers->output_base = take(&reader);
    answers->workspace_rules = take(&reader);
    answers->overridden = take_list(cx, &reader);
    answers->unavailable = take_list(cx, &reader);
    answers->foreign_modules = take_list(cx, &reader);
    answers->canonical_names = take_list(cx, &reader);
    return answers->install_base && ct_path_is_dir(answers->install_base) ? take(&reader) : NULL;
}

bool ct_answers_learn(ct_context *cx, ct_list *known, ct_list names) {
    size_t count = known->count;
    ct_list all = ct_list_copy(cx, *known);
    ct_list_extend(cx, &all, names);
    *known = ct_list_unique(cx, all);
    return known->count > count;
}

/* Bazel 7 writes ~ where later ones write +, and jax asks 7 for + too. */
bool ct_canonical_is_of_extension(const char *canonical) {
    const char *first = strpbrk(canonical, "~+");
    return first && strpbrk(first + 1, "~+");
}

const char *ct_canonical_plain_name(ct_context *cx, const char *canonical) {
    ct_list parts = ct_list_split(cx, canonical, "~+");
    if (!parts.count) {
        return canonical;
    }
    return parts.items[ct_canonical_is_of_extension(canonical) ? parts.count - 1 : 0];
}
