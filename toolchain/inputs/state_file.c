#include "inputs/state_file.h"

#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"

/* Words are quoted as in a response file. Each has a mark in front, so that it is never empty, nor one of these. */
#define WORD_MARK "="
#define ROW_END ";"
#define FILE_END "end"

enum { SIZE_LIMIT = 256 * CT_MIB };

void ct_state_add(ct_context *cx, ct_state *state, ct_list words) { CT_PUSH(cx, state, ct_list_copy(cx, words)); }

void ct_state_add_named(ct_context *cx, ct_state *state, const char *name, ct_list words) {
    ct_list row = ct_list_copy(cx, CT_LIST(name));
    ct_list_extend(cx, &row, words);
    CT_PUSH(cx, state, row);
}

ct_list ct_state_find(ct_context *cx, ct_state state, const char *name) {
    CT_EACH_ITEM(ct_list, row, state) {
        if (ct_equal(ct_list_first(*row), name)) {
            return ct_list_tail(cx, *row, 1);
        }
    }
    return (ct_list){0};
}

ct_state ct_state_load(ct_context *cx, const char *path) {
    ct_state state = {0};
    ct_buffer text;
    if (!ct_file_read(cx, path, SIZE_LIMIT, &text) || !text.length) {
        return state;
    }
    ct_list words = ct_split_response(cx, text.data), row = {0};
    CT_EACH(word, words) {
        if (ct_has_prefix(word, WORD_MARK)) {
            ct_list_add(cx, &row, word + strlen(WORD_MARK));
        } else if (ct_equal(word, ROW_END)) {
            CT_PUSH(cx, &state, row);
            row = (ct_list){0};
        } else {
            return ct_equal(word, FILE_END) ? state : (ct_state){0};
        }
    }
    return (ct_state){0};
}

void ct_state_save(ct_context *cx, const char *path, ct_state state) {
    const char *dir = ct_path_parent(cx, path);
    if (access(dir, W_OK) != 0) {
        return;
    }
    ct_buffer text = {0}, old;
    CT_EACH_ITEM(ct_list, row, state) {
        CT_EACH(word, *row) {
            ct_buffer_print(cx, &text, "%s ", ct_quote_response(cx, CT_CONCAT(cx, WORD_MARK, word)));
        }
        ct_buffer_put(cx, &text, ROW_END "\n");
    }
    ct_buffer_put(cx, &text, FILE_END "\n");
    if (!ct_file_read(cx, path, SIZE_LIMIT, &old) || !ct_equal(old.data, text.data)) {
        const char *draft = ct_file_make_temp(cx, dir, ".state-");
        ct_file_put(cx, draft, text.data);
        ct_file_move(cx, draft, path);
    }
}

ct_list ct_state_load_row(ct_context *cx, const char *path, const char *name) {
    return ct_state_find(cx, ct_state_load(cx, path), name);
}

void ct_state_save_row(ct_context *cx, const char *path, const char *name, ct_list words) {
    ct_state state = {0};
    ct_state_add_named(cx, &state, name, words);
    ct_state_save(cx, path, state);
}
