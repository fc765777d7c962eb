#include "watch/groups_file.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/quote.h"

/* Each line is a word and its fields, quoted as in a response file:
 *
 *   group NUMBER KEY
 *   hidden FAMILY
 *   root KIND AMONG_SOURCES PATH
 *   flag FLAG
 *   end */
enum { GROUP_FIELDS = 2, HIDDEN_FIELDS = 1, ROOT_FIELDS = 3, FLAG_FIELDS = 1 };

const char *ct_groups_file_text(ct_context *cx, const ct_groups_file *file) {
    ct_buffer text = {0};
    for (int group = 0; group < CT_GROUP_COUNT; group++) {
        const ct_roots *roots = &file->groups.of[group];
        if (!file->keys[group]) {
            continue;
        }
        ct_buffer_print(cx, &text, "group %d %s\n", group, file->keys[group]);
        CT_EACH(family, roots->hidden) {
            ct_buffer_print(cx, &text, "hidden %s\n", ct_quote_response(cx, family));
        }
        CT_EACH_ITEM(ct_root, root, *roots) {
            ct_buffer_print(cx, &text, "root %d %d %s\n", (int)root->kind, root->among_sources,
                            ct_quote_response(cx, root->path));
        }
    }
    CT_EACH(flag, file->flags) {
        ct_buffer_print(cx, &text, "flag %s\n", ct_quote_response(cx, flag));
    }
    ct_buffer_put(cx, &text, "end\n");
    return text.data;
}

static size_t number(const char *text) { return strtoul(text, NULL, 10); }

bool ct_groups_file_read(ct_context *cx, const char *path, ct_groups_file *file) {
    ct_buffer text;
    if (!ct_file_read(cx, path, 64 * CT_MIB, &text)) {
        return false;
    }
    *file = (ct_groups_file){0};
    ct_list words = ct_split_response(cx, text.data);
    ct_roots *roots = NULL;
    for (size_t at = 0; at < words.count;) {
        const char *word = words.items[at++], **fields = words.items + at;
        size_t left = words.count - at;
        if (ct_equal(word, "group") && left > GROUP_FIELDS && number(fields[0]) < CT_GROUP_COUNT) {
            roots = &file->groups.of[number(fields[0])];
            file->keys[number(fields[0])] = fields[1];
            at += GROUP_FIELDS;
        } else if (roots && ct_equal(word, "hidden") && left > HIDDEN_FIELDS) {
            ct_list_add(cx, &roots->hidden, fields[0]);
            at += HIDDEN_FIELDS;
        } else if (roots && ct_equal(word, "root") && left > ROOT_FIELDS && number(fields[0]) < CT_ROOT_KIND_COUNT) {
            CT_PUSH(cx, roots, (ct_root){(enum ct_root_kind)number(fields[0]), fields[2], number(fields[1]) != 0});
            at += ROOT_FIELDS;
        } else if (ct_equal(word, "flag") && left > FLAG_FIELDS) {
            ct_list_add(cx, &file->flags, fields[0]);
            at += FLAG_FIELDS;
        } else {
            return ct_equal(word, "end") && left == 0;
        }
    }
    return false;
}
