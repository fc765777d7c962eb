#include "bundle/pack.h"

#include <fcntl.h>

#include "base/env.h"
#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/process.h"
#include "bundle/snapshot.h"

const char *ct_bundle_find_packer(ct_context *cx, const char *dir, const char *file, ct_list env) {
    if (ct_path_within(file, dir) || ct_path_is_dir(file) || !ct_path_is_dir(ct_path_parent(cx, file))) {
        ct_fail(cx, CT_BAD_INPUT,
                "cannot pack the bundle as %s\n  --pack names a file outside the bundle, in a folder that exists\n"
                "  write --pack bundle.tar",
                file);
    }
    ct_list names = CT_LIST("tar", "gtar");
    CT_EACH(name, names) {
        const char *tar = ct_path_find_program(cx, ct_env_dirs(cx, env, "PATH"), name);
        ct_process version = {.command = CT_LIST(tar, "--version"), .capture = CT_CAPTURE_ALL};
        if (tar && ct_process_run(cx, &version) && strstr(version.output, "GNU tar")) {
            return tar;
        }
    }
    ct_fail(cx, CT_FAILED,
            "cannot pack the bundle\n  there is no GNU tar on PATH, and no other gives the same bytes each time\n"
            "  install it as tar or gtar");
}

/* A fetch leaves other things in the folder alone, such as a .git with a token in its remote's URL. */
static ct_map members_of(ct_context *cx, const ct_bundle_manifest *manifest, ct_list left_out) {
    ct_map members = {0};
    ct_list top = CT_LIST(CT_MANIFEST_FILE, CT_BUNDLE_FILES, CT_BUNDLE_SNAPSHOTS);
    CT_EACH(name, top) {
        ct_map_add_key(cx, &members, ct_path_join(cx, ".", name));
    }
    CT_EACH_ITEM(ct_bundle_file, file, manifest->files) {
        ct_map_add_key(cx, &members, CT_CONCAT(cx, "./" CT_BUNDLE_FILES "/", file->name));
    }
    CT_EACH(name, left_out) {
        ct_map_set(cx, &members, CT_CONCAT(cx, "./" CT_BUNDLE_FILES "/", name), NULL);
    }
    CT_EACH_ITEM(ct_bundle_snapshot, snapshot, manifest->snapshots) {
        ct_map_add_key(cx, &members, CT_CONCAT(cx, "./" CT_BUNDLE_SNAPSHOTS "/", snapshot->name));
    }
    return members;
}

/* Each name ends with a NUL. */
static void add_names(ct_context *cx, const char *dir, const ct_map *members, const char *path, int depth,
                      ct_buffer *names) {
    ct_buffer_add(cx, names, path, strlen(path) + 1);
    const char *whole = CT_CONCAT(cx, dir, "/", path);
    ct_list children = ct_path_link(cx, whole) ? (ct_list){0} : ct_list_sorted_set(cx, ct_dir_list(cx, whole));
    CT_EACH(child, children) {
        const char *next = CT_CONCAT(cx, path, "/", child);
        if (depth < 2 ? ct_map_get(members, next) != NULL : !ct_snapshot_leaves_out(child)) {
            add_names(cx, dir, members, next, depth + 1, names);
        }
    }
}

/* With no environment, since TAR_OPTIONS would change the bytes. */
void ct_bundle_pack(ct_context *cx, const char *tar, const char *dir, const ct_bundle_manifest *manifest,
                    ct_list left_out, const char *file) {
    const char *scratch = ct_dir_make_temp(cx, ct_path_parent(cx, file), ".crosstie-pack-");
    const char *draft = ct_path_join(cx, scratch, "draft"), *list = ct_path_join(cx, scratch, "list");
    ct_map members = members_of(cx, manifest, left_out);
    ct_buffer names = {0};
    add_names(cx, dir, &members, ".", 0, &names);
    ct_file_write(cx, list, names.data, names.length, O_TRUNC, 0600);
    ct_process process = {.command = CT_LIST(tar, "--create", "--format=gnu", "--mtime=@0", "--owner=0", "--group=0",
                                             "--numeric-owner", "--mode=u=rwX,go=rX,a-st", "--hard-dereference",
                                             "--transform=s,^[.],bundle,S", "--file", draft, "--directory", dir,
                                             "--no-recursion", "--null", "--no-unquote", "--files-from", list),
                          .capture = CT_CAPTURE_ALL};
    if (!ct_process_run(cx, &process)) {
        ct_fail(cx, CT_FAILED, "cannot write %s\n  %s\n  mend that, and run the command again", file,
                ct_process_failure(cx, &process));
    }
    ct_file_move(cx, draft, file);
}
