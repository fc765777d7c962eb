#include "package/owned.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/notes.h"
#include "base/path.h"
#include "inputs/digest.h"
#include "inputs/state_file.h"
#include "package/layout.h"

#define RECORDS ".written"
#define KEPT "kept"

static const char *record_path(ct_context *cx, const char *package_dir, const char *name) {
    return CT_CONCAT(cx, package_dir, "/" RECORDS "/", ct_path_name(name));
}

static const char *digest_of_text(ct_context *cx, const char *text) {
    return ct_digest_text(cx, ct_digest_string(text));
}

void ct_owned_record(ct_context *cx, const char *package_dir, const ct_tree *tree) {
    ct_state record = {0};
    CT_EACH_ITEM(ct_item, item, *tree) {
        ct_buffer bytes = item->kind == CT_PROGRAM ? (ct_buffer){0} : ct_item_bytes(cx, item);
        const char *digest = item->kind == CT_PROGRAM ? ct_digest_file_text(cx, item->content)
                                                      : ct_digest_text(cx, ct_digest_bytes(bytes.data, bytes.length));
        if (!digest) {
            ct_file_fail(cx, "read", item->content);
        }
        ct_state_add(cx, &record, CT_LIST(item->path, digest));
    }
    ct_dir_make(cx, ct_path_join(cx, package_dir, RECORDS));
    ct_state_save(cx, record_path(cx, package_dir, tree->name), record);
}

/* Only the owner may enter kept/, since an old toolchain can hold a secret. It has a folder that is no package, so
 * that `bazel build //...` passes over the BUILD files in it. */
static const char *move_to_kept(ct_context *cx, const char *package_dir, const char *path) {
    const char *kept = ct_path_join(cx, package_dir, KEPT);
    mkdir(kept, S_IRWXU);
    const char *dir = ct_path_join(cx, kept, CT_REPOSITORIES_DIR);
    ct_dir_make(cx, dir);
    const char *place = ct_path_join(cx, dir, ct_path_name(path));
    struct stat info;
    for (unsigned number = 2; lstat(place, &info) == 0; number++) {
        place = ct_format(cx, "%s/%s.%u", dir, ct_path_name(path), number);
    }
    ct_file_move(cx, path, place);
    return place;
}

static void note_kept(ct_context *cx, const char *path, const char *place) {
    ct_note(
        cx,
        "%s held something that crosstie did not write\n  that is now in %s\n  take what you need from there, and remove the rest",
        path, place);
}

void ct_owned_set_aside(ct_context *cx, const char *package_dir, const char *path) {
    note_kept(cx, path, move_to_kept(cx, package_dir, path));
}

/* Python caches bytecode beside our modules, and Bazel adds to a repository cache and marks a repository's root. */
static bool is_left_by_a_build(ct_context *cx, const char *path) {
    struct stat info;
    return ct_list_has(CT_LIST("__pycache__", "content_addressable"), ct_path_name(path)) ||
           (!ct_path_link(cx, path) && stat(path, &info) == 0 && S_ISREG(info.st_mode) && info.st_size == 0 &&
            ct_list_has(CT_LIST("WORKSPACE", "REPO.bazel"), ct_path_name(path)));
}

/* Returns whether `dir` is gone. */
static bool remove_if_empty(ct_context *cx, const char *dir) {
    ct_list names = ct_dir_list(cx, dir);
    CT_EACH(name, names) {
        const char *path = ct_path_join(cx, dir, name);
        if (is_left_by_a_build(cx, path)) {
            ct_tree_remove(path);
        } else if (!ct_path_link(cx, path) && ct_path_is_dir(path)) {
            remove_if_empty(cx, path);
        }
    }
    return rmdir(dir) == 0;
}

void ct_owned_remove(ct_context *cx, const char *package_dir, const char *name) {
    const char *dir = ct_path_join(cx, package_dir, name), *record_file = record_path(cx, package_dir, name);
    ct_state record = ct_state_load(cx, record_file);
    bool is_folder = !ct_path_link(cx, dir);
    CT_EACH_ITEM(ct_list, row, record) {
        const char *path = is_folder && row->count == 2 ? ct_path_join(cx, dir, row->items[0]) : NULL;
        const char *link = path ? ct_path_link(cx, path) : NULL;
        if (path && ct_equal(link ? digest_of_text(cx, link) : ct_digest_file_text(cx, path), row->items[1])) {
            unlink(path);
        }
    }
    if (!is_folder || !remove_if_empty(cx, dir)) {
        const char *place = move_to_kept(cx, package_dir, dir);
        /* With no record, as after an upgrade of crosstie, nothing shows that the user has touched it. */
        if (record.count) {
            note_kept(cx, dir, place);
        }
    }
    unlink(record_file);
}
