#include "compdb/editor_files.h"

#include <stdio.h>

#include "base/file.h"
#include "base/path.h"
#include "inputs/id.h"
#include "plan/headers/hide.h"

static const char STUB[] =
    "#error \"crosstie hides this installed header from the build: add the project's own to deps, or see headers.allow\"\n";

static const char *make_draft(ct_context *cx, const ct_editor_files *files) {
    ct_dir_make(cx, files->dir);
    return ct_path_join(cx, ct_dir_make_temp(cx, files->dir, "new-"), "draft");
}

const char *ct_editor_file(ct_context *cx, ct_editor_files *files, const char *suffix, const char *text) {
    const char *path = ct_map_get(&files->texts, text);
    if (path) {
        return path;
    }
    path = CT_CONCAT(files->cx, files->dir, "/", ct_id_of(cx, text), suffix);
    if (!ct_path_exists(path)) {
        const char *draft = make_draft(cx, files);
        ct_file_put(cx, draft, text);
        ct_file_move(cx, draft, path);
    }
    ct_map_set(files->cx, &files->texts, CT_CONCAT(files->cx, text), path);
    return path;
}

/* `above` has the directories that lead here: a symlink may point back to one. */
static void list_headers(ct_context *cx, const char *dir, const char *name, ct_list *above, ct_list *headers) {
    const char *path = ct_path_join(cx, dir, name), *inode = ct_path_inode(cx, path);
    if (!inode || ct_list_has(*above, inode)) {
        return;
    }
    if (!ct_path_is_dir(path)) {
        ct_list_add(cx, headers, name);
        return;
    }
    ct_list members = ct_family_members(cx, path, name);
    ct_list_add(cx, above, inode);
    CT_EACH(member, members) {
        list_headers(cx, dir, ct_path_join(cx, name, member), above, headers);
    }
    ct_list_pop(above);
}

static void write_stubs(ct_context *cx, ct_editor_files *files, ct_list headers, const char *path) {
    const char *stub = ct_editor_file(cx, files, ".h", STUB), *draft = make_draft(cx, files);
    ct_dir_make(cx, draft);
    CT_EACH(header, headers) {
        const char *link = ct_path_join(cx, draft, header);
        ct_dir_make(cx, ct_path_parent(cx, link));
        ct_file_symlink(cx, stub, link);
    }
    /* Another run may have made it meanwhile. */
    if (rename(draft, path) != 0 && !ct_path_is_dir(path)) {
        ct_file_fail(cx, "make the folder", path);
    }
}

const char *ct_editor_stubs(ct_context *cx, ct_editor_files *files, const ct_host_dir *dir) {
    const char *key = CT_CONCAT(cx, dir->path, "\n", ct_list_join(cx, dir->hidden, "\n"));
    const char *path = ct_map_get(&files->stubs, key);
    if (path) {
        return path;
    }
    ct_list headers = {0}, above = {0};
    CT_EACH(family, dir->hidden) {
        list_headers(cx, dir->path, family, &above, &headers);
    }
    headers = ct_list_sorted_set(cx, headers);
    /* The links name the stub by its whole path, which a moved workspace changes. */
    const char *id = ct_id_of(cx, CT_CONCAT(cx, files->dir, "\n", ct_list_join(cx, headers, "\n")));
    path = CT_CONCAT(files->cx, files->dir, "/hidden-", id);
    if (!ct_path_is_dir(path)) {
        write_stubs(cx, files, headers, path);
    }
    ct_map_set(files->cx, &files->stubs, CT_CONCAT(files->cx, key), path);
    return path;
}
