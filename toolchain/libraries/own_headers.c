#include "libraries/own_headers.h"

#include "base/file.h"
#include "base/path.h"
#include "libraries/packages.h"

enum { SHORTEST_START = 3, DEEPEST_FOLDER = 20 };

static const char *key_of_entry(ct_context *cx, const char *entry) {
    return ct_name_key(cx, ct_copy(cx, entry, strcspn(entry, ".")));
}

ct_list ct_headers_named(ct_context *cx, ct_inputs *inputs, const char *dir, ct_list names) {
    ct_list entries = ct_inputs_list(cx, inputs, dir), found = {0}, stems = {0};
    CT_EACH(name, names) {
        CT_ADD(cx, &stems, ct_name_stem(cx, name), ct_name_key(cx, name));
    }
    CT_EACH(entry, entries) {
        const char *key = key_of_entry(cx, entry);
        CT_EACH(stem, stems) {
            /* A folder like nlohmann is named by the first word of its library. */
            bool is_first_word = !strchr(entry, '.') && *key && ct_has_prefix(stem, key) && strlen(key) > 1;
            if (ct_equal(key, stem) || is_first_word || (strlen(stem) >= SHORTEST_START && ct_has_prefix(key, stem))) {
                ct_list_add(cx, &found, entry);
                break;
            }
        }
    }
    return found;
}

/* The site's keys cover these thousands of files, so they are not watched one by one. */
static void add_files(ct_context *cx, const char *path, int depth, ct_list *files) {
    ct_inputs unwatched = {0};
    if (!ct_inputs_is_dir(cx, &unwatched, path)) {
        ct_list_add(cx, files, path);
        return;
    }
    ct_list names = depth < DEEPEST_FOLDER ? ct_inputs_list(cx, &unwatched, path) : (ct_list){0};
    CT_EACH(name, names) {
        if (!depth || !ct_inputs_is_link(cx, &unwatched, path)) {
            add_files(cx, ct_path_join(cx, path, name), depth + 1, files);
        }
    }
}

struct reading {
    ct_context *lasting;
    const char *path;
    ct_map *others; /* the entries that are not yet among `entries` */
    ct_list *entries;
};

static void read_includes(ct_context *cx, void *data) {
    const struct reading *reading = data;
    ct_buffer text = {0};
    ct_inputs_read(cx, &(ct_inputs){0}, reading->path, 16 * CT_MIB, &text);
    for (const char *at = ct_buffer_text(text); (at = strchr(at, '#'));) {
        at += 1 + strspn(at + 1, " \t");
        const char *name = ct_skip_prefix(at, "include");
        name = name ? name + strspn(name, " \t") : "";
        const char *entry = *name == '<' || *name == '"'
                                ? ct_map_get(reading->others, ct_copy(cx, name + 1, strcspn(name + 1, "/>\"\n")))
                                : NULL;
        if (entry) {
            ct_list_add(reading->lasting, reading->entries, entry);
            ct_map_set(reading->lasting, reading->others, entry, NULL);
        }
    }
}

ct_list ct_headers_with_included(ct_context *cx, ct_inputs *inputs, const char *dir, ct_list entries) {
    ct_list all = ct_inputs_list(cx, inputs, dir);
    ct_map others = {0};
    CT_EACH(entry, all) {
        ct_map_set(cx, &others, entry, ct_list_has(entries, entry) ? NULL : entry);
    }
    entries = ct_list_copy(cx, entries);
    for (size_t i = 0; i < entries.count; i++) {
        ct_list files = {0};
        ct_inputs_watch(cx, inputs, ct_path_join(cx, dir, entries.items[i]));
        add_files(cx, ct_path_join(cx, dir, entries.items[i]), 0, &files);
        CT_EACH(file, files) {
            if (ct_try_apart(cx, read_includes, &(struct reading){cx, file, &others, &entries}) != CT_OK) {
                ct_fail(cx, CT_FAILED, "%s", cx->error);
            }
        }
    }
    return entries;
}

bool ct_headers_have(ct_context *cx, ct_inputs *inputs, const char *dir, ct_list entries, const char *name) {
    const char *key = ct_name_key(cx, name);
    CT_EACH(entry, entries) {
        ct_list files = {0};
        ct_inputs_watch(cx, inputs, ct_path_join(cx, dir, entry));
        add_files(cx, ct_path_join(cx, dir, entry), 0, &files);
        CT_EACH(file, files) {
            if (ct_equal(key_of_entry(cx, ct_path_name(file)), key)) {
                return true;
            }
        }
    }
    return false;
}
