#include "package/tree.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "inputs/id.h"

enum { SIZE_LIMIT = 256 * CT_MIB };

void ct_tree_add(ct_context *cx, ct_tree *tree, const char *path, enum ct_item_kind kind, const char *content) {
    CT_PUSH(cx, tree, (ct_item){path, kind, content});
}

const char *ct_tree_id(ct_context *cx, const ct_tree *tree) {
    ct_buffer all = {0};
    CT_EACH_ITEM(ct_item, item, *tree) {
        ct_buffer_print(cx, &all, "%d %zu %s %s", (int)item->kind, strlen(item->path), item->path,
                        ct_id_of(cx, item->content));
    }
    return ct_id_of(cx, ct_buffer_text(all));
}

static const char hex_digits[] = "0123456789abcdef";

void ct_tree_add_bytes(ct_context *cx, ct_tree *tree, const char *path, ct_buffer bytes, bool is_executable) {
    if (strlen(ct_buffer_text(bytes)) == bytes.length) {
        ct_tree_add(cx, tree, path, is_executable ? CT_SCRIPT : CT_TEXT_FILE, ct_buffer_text(bytes));
        return;
    }
    char *hex = ct_alloc(cx, 2 * bytes.length + 1);
    for (size_t i = 0; i < bytes.length; i++) {
        hex[2 * i] = hex_digits[(unsigned char)bytes.data[i] >> 4];
        hex[2 * i + 1] = hex_digits[bytes.data[i] & 15];
    }
    ct_tree_add(cx, tree, path, is_executable ? CT_BINARY_PROGRAM : CT_BINARY_FILE, hex);
}

static unsigned hex_value(char digit) { return (unsigned)(digit <= '9' ? digit - '0' : digit - 'a' + 10); }

ct_buffer ct_item_bytes(ct_context *cx, const ct_item *item) {
    ct_buffer bytes = {.data = (char *)item->content, .length = strlen(item->content)};
    if (item->kind == CT_PROGRAM && !ct_file_read(cx, item->content, SIZE_LIMIT, &bytes)) {
        ct_file_fail(cx, "read", item->content);
    }
    if (item->kind == CT_BINARY_FILE || item->kind == CT_BINARY_PROGRAM) {
        bytes.length /= 2;
        bytes.data = ct_alloc(cx, bytes.length + 1);
        for (size_t i = 0; i < bytes.length; i++) {
            bytes.data[i] = (char)(hex_value(item->content[2 * i]) << 4 | hex_value(item->content[2 * i + 1]));
        }
    }
    return bytes;
}

static bool is_executable(const ct_item *item) { return item->kind != CT_TEXT_FILE && item->kind != CT_BINARY_FILE; }

bool ct_item_is_at(ct_context *cx, const ct_item *item, const char *path) {
    if (item->kind == CT_SYMLINK) {
        return ct_equal(ct_path_link(cx, path), item->content);
    }
    if (is_executable(item) && !ct_path_is_program(path)) {
        return false;
    }
    if (item->kind == CT_PROGRAM) {
        return ct_file_same_bytes(path, item->content);
    }
    ct_buffer found, wanted = ct_item_bytes(cx, item);
    return ct_file_read(cx, path, SIZE_LIMIT, &found) && found.length == wanted.length &&
           memcmp(ct_buffer_text(found), wanted.data, wanted.length) == 0;
}

bool ct_tree_is_at(ct_context *cx, const ct_tree *tree, const char *dir) {
    ct_map copies = {0}; /* from each program to a sound copy of it */
    CT_EACH_ITEM(ct_item, item, *tree) {
        const char *path = ct_path_join(cx, dir, item->path);
        if (item->kind == CT_PROGRAM && ct_path_same(cx, path, ct_map_get(&copies, item->content))) {
            continue;
        }
        if (!ct_item_is_at(cx, item, path)) {
            return false;
        }
        if (item->kind == CT_PROGRAM) {
            ct_map_set(cx, &copies, item->content, path);
        }
    }
    return true;
}

void ct_item_write(ct_context *cx, const ct_item *item, const char *path) {
    if (item->kind == CT_SYMLINK) {
        ct_file_symlink(cx, item->content, path);
        return;
    }
    ct_buffer bytes = ct_item_bytes(cx, item);
    ct_file_write(cx, path, bytes.data, bytes.length, O_TRUNC, is_executable(item) ? 0777 : 0666);
}

void ct_tree_write(ct_context *cx, const ct_tree *tree, const char *dir) {
    ct_map copies = {0};
    CT_EACH_ITEM(ct_item, item, *tree) {
        const char *path = ct_path_join(cx, dir, item->path);
        ct_dir_make(cx, ct_path_parent(cx, path));
        /* Hard links and not symlinks, because a program's name must survive realpath. */
        const char *copy = item->kind == CT_PROGRAM ? ct_map_get(&copies, item->content) : NULL;
        if (copy && link(copy, path) == 0) {
            continue;
        }
        ct_item_write(cx, item, path);
        if (item->kind == CT_PROGRAM) {
            ct_map_set(cx, &copies, item->content, path);
        }
    }
}
