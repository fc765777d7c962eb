#include "fetch/bundle_writer.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/notes.h"
#include "base/path.h"
#include "bundle/serve.h"
#include "bundle/verify.h"
#include "inputs/digest.h"

enum { ID_LENGTH = 16 };

static const char *place(ct_context *cx, const ct_bundle_writer *store, const char *folder, const char *name) {
    return CT_CONCAT(cx, store->dir, "/", folder, "/", name);
}

static const char *cached(ct_context *cx, const ct_bundle_writer *store, const char *name, const char *leaf) {
    return CT_CONCAT(cx, store->cache, "/", ct_cache_entry(cx, name), "/", leaf);
}

/* rsync --partial-dir leaves a folder of that name too. Ours gets its lock first. */
static bool has_foreign_partial(ct_context *cx, const char *dir) {
    const char *partial = ct_path_join(cx, dir, CT_BUNDLE_PARTIAL);
    ct_list names = ct_dir_list(cx, partial);
    CT_EACH(name, names) {
        if (!ct_list_has(names, "lock") || !ct_list_has(CT_LIST("lock", "cache", "snapshot", CT_MANIFEST_FILE), name)) {
            return true;
        }
    }
    return ct_path_exists(partial) && !ct_path_is_dir(partial);
}

static void refuse_other_files(ct_context *cx, const char *dir) {
    ct_list names = ct_dir_list(cx, dir);
    bool is_ours = ct_list_has(names, CT_MANIFEST_FILE) || ct_list_equal(names, CT_LIST(CT_BUNDLE_PARTIAL));
    bool is_free = !names.count && (!ct_path_exists(dir) || ct_path_is_dir(dir));
    if (!is_ours && !is_free) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s is not a bundle\n  it holds other things, which are left as they are\n"
                "  name a new or empty folder",
                dir);
    }
    ct_list folders = CT_LIST(CT_BUNDLE_FILES, CT_BUNDLE_SNAPSHOTS, CT_BUNDLE_PARTIAL);
    CT_EACH(folder, folders) {
        if (ct_path_link(cx, ct_path_join(cx, dir, folder))) {
            ct_fail(cx, CT_BAD_INPUT,
                    "%s/%s is a symlink\n  a fetch would change files outside the bundle\n"
                    "  put a copy of that folder in its place",
                    dir, folder);
        }
    }
    if (has_foreign_partial(cx, dir)) {
        ct_fail(
            cx, CT_BAD_INPUT,
            "%s/" CT_BUNDLE_PARTIAL
            " is not crosstie's\n  a fetch needs that name, so nothing was changed\n  move it away, or name a new or empty folder",
            dir);
    }
}

static void lock(ct_context *cx, const ct_bundle_writer *store) {
    const char *path = place(cx, store, CT_BUNDLE_PARTIAL, "lock");
    ct_dir_make(cx, ct_path_parent(cx, path));
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (file < 0) {
        ct_file_fail(cx, "write", path);
    }
    ct_file_close_later(cx, file);
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(file, F_SETLK, &whole) != 0 && (errno == EACCES || errno == EAGAIN)) {
        ct_fail(cx, CT_FAILED, "%s is in use\n  another `crosstie fetch` is filling it\n  wait for that to end",
                store->dir);
    }
}

/* Someone may have patched it on purpose. It goes beside the bundle, so that it is neither lost nor published. */
static void set_aside(ct_context *cx, const ct_bundle_writer *store, const char *path, const char *fault) {
    const char *moved = "";
    if (ct_path_exists(path) || ct_path_link(cx, path)) {
        const char *dir = ct_path_normalize(cx, store->dir);
        const char *aside =
            ct_dir_make_unique(cx, ct_path_parent(cx, dir), CT_CONCAT(cx, ct_path_name(dir), ".changed-"));
        ct_file_move(cx, path, ct_path_join(cx, aside, ct_path_name(path)));
        moved = CT_CONCAT(cx, "; the changed one is now in ", aside);
    }
    ct_note(cx, "%s\n  it is fetched again, if these targets need it%s", fault, moved);
}

/* A damaged file stays in the manifest, since another configuration may need it. */
static void remove_damage(ct_context *cx, ct_bundle_writer *store) {
    ct_verifier verifier = {.dir = store->dir};
    CT_EACH_ITEM(ct_bundle_file, file, store->manifest.files) {
        const char *fault = ct_verify_file(cx, &verifier, file);
        if (fault) {
            set_aside(cx, store, place(cx, store, CT_BUNDLE_FILES, file->name), fault);
        }
    }
    size_t kept = 0;
    CT_EACH_ITEM(ct_bundle_snapshot, snapshot, store->manifest.snapshots) {
        const char *fault = ct_verify_snapshot(cx, &verifier, snapshot);
        if (fault) {
            set_aside(cx, store, place(cx, store, CT_BUNDLE_SNAPSHOTS, snapshot->name), fault);
        } else {
            store->manifest.snapshots.items[kept++] = *snapshot;
        }
    }
    store->manifest.snapshots.count = kept;
}

static void link_into_cache(ct_context *cx, const ct_bundle_writer *store, const char *name) {
    const char *link = cached(cx, store, name, "file");
    ct_dir_make(cx, ct_path_parent(cx, link));
    unlink(link);
    ct_file_symlink(cx, place(cx, store, CT_BUNDLE_FILES, name), link);
}

/* Even with what an interrupted fetch left outside the manifest: Bazel checks each file that it takes. */
static void fill_cache(ct_context *cx, const ct_bundle_writer *store) {
    ct_list names = ct_dir_list(cx, ct_path_join(cx, store->dir, CT_BUNDLE_FILES));
    ct_dir_make(cx, store->cache);
    CT_EACH(name, names) {
        if (ct_is_bundle_file_name(name)) {
            link_into_cache(cx, store, name);
        }
    }
    CT_EACH_ITEM(ct_bundle_file, file, store->manifest.files) {
        ct_dir_make(cx, cached(cx, store, file->name, ""));
        CT_EACH(id, file->canonical_ids) {
            ct_file_put(cx, cached(cx, store, file->name, CT_CONCAT(cx, "id-", id)), "");
        }
    }
}

static void set_position(ct_context *cx, ct_bundle_writer *store, size_t index) {
    size_t *position = CT_NEW(cx, size_t);
    *position = index;
    ct_map_set(cx, &store->positions, store->manifest.files.items[index].name, position);
}

static void set_positions(ct_context *cx, ct_bundle_writer *store) {
    for (size_t i = 0; i < store->manifest.files.count; i++) {
        set_position(cx, store, i);
    }
}

ct_bundle_writer ct_bundle_writer_open(ct_context *cx, const char *dir) {
    ct_bundle_writer store = {.dir = dir, .cache = CT_CONCAT(cx, dir, "/" CT_BUNDLE_PARTIAL "/cache")};
    bool exists = ct_path_exists(ct_path_join(cx, dir, CT_MANIFEST_FILE));
    refuse_other_files(cx, dir);
    /* Before the lock, which would leave a trace in a folder that is no bundle. */
    if (exists) {
        ct_bundle_read(cx, &(ct_inputs){0}, dir);
    }
    lock(cx, &store);
    if (exists) {
        store.manifest = ct_bundle_read(cx, &(ct_inputs){0}, dir);
    } else {
        ct_bundle_writer_save(cx, &store);
    }
    remove_damage(cx, &store);
    set_positions(cx, &store);
    fill_cache(cx, &store);
    CT_EACH_ITEM(ct_fingerprint, fingerprint, store.manifest.fingerprints) {
        ct_map_add_key(cx, &store.fingerprints, fingerprint->digest);
    }
    return store;
}

ct_bundle_file *ct_bundle_writer_add_file(ct_context *cx, ct_bundle_writer *store, const char *name) {
    const char *from = cached(cx, store, name, "file"), *to = place(cx, store, CT_BUNDLE_FILES, name);
    bool is_new = ct_path_exists(from) && !ct_path_link(cx, from);
    if (is_new) {
        ct_dir_make(cx, ct_path_parent(cx, to));
        ct_file_move(cx, from, to);
        link_into_cache(cx, store, name);
    } else if (!ct_path_exists(to)) {
        return NULL;
    }
    if (!ct_map_get(&store->positions, name)) {
        CT_PUSH(cx, &store->manifest.files, (ct_bundle_file){.name = name});
        set_position(cx, store, store->manifest.files.count - 1);
    }
    ct_bundle_file *file = &store->manifest.files.items[*(size_t *)ct_map_get(&store->positions, name)];
    if (is_new || !file->digest) {
        ct_digest digest;
        if (!ct_digest_file(to, &digest)) {
            ct_file_fail(cx, "read", to);
        }
        file->digest = ct_digest_text(cx, digest);
    }
    return file;
}

ct_list ct_bundle_writer_canonical_ids(ct_context *cx, const ct_bundle_writer *store, const char *name) {
    ct_list leaves = ct_dir_list(cx, cached(cx, store, name, "")), ids = {0};
    CT_EACH(leaf, leaves) {
        ct_list_add_optional(cx, &ids, ct_skip_prefix(leaf, "id-"));
    }
    return ids;
}

ct_list ct_bundle_writer_cached_names(ct_context *cx, const ct_bundle_writer *store) {
    ct_list hashes = ct_dir_list(cx, ct_path_join(cx, store->cache, ct_cache_entry(cx, "sha256"))), names = {0};
    CT_EACH(hash, hashes) {
        ct_list_add(cx, &names, CT_CONCAT(cx, "sha256-", hash));
    }
    return names;
}

static bool is_same(const char *a, const char *b) { return a == b || ct_equal(a, b); }

/* What a branch or a download with no hash gives may have changed. So the new snapshot takes from the older ones each
 * fingerprint that fits the project now, also that of a fetch of other targets. */
static void take_fingerprints(ct_context *cx, ct_bundle_writer *store, ct_bundle_snapshot *snapshot) {
    ct_bundle_manifest *manifest = &store->manifest;
    size_t kept = 0;
    for (size_t i = 0; i < manifest->snapshots.count; i++) {
        ct_bundle_snapshot known = manifest->snapshots.items[i];
        if (ct_equal(known.repository, snapshot->repository) && is_same(known.bazel, snapshot->bazel) &&
            is_same(known.platform, snapshot->platform) && !ct_equal(known.name, snapshot->name)) {
            ct_list left = {0};
            CT_EACH(digest, known.fingerprints) {
                bool fits = ct_equal(ct_map_get(&store->digests_now, digest), digest);
                ct_list_add(cx, fits ? &snapshot->fingerprints : &left, digest);
            }
            known.fingerprints = left;
        }
        if (known.fingerprints.count) {
            manifest->snapshots.items[kept++] = known;
        }
    }
    manifest->snapshots.count = kept;
}

/* Two versions of Bazel, or two platforms, may fetch the same files under one name, and each needs its own entry. */
static const char *snapshot_name(ct_context *cx, const ct_bundle_snapshot *snapshot) {
    ct_list parts = {0};
    ct_list_add(cx, &parts, snapshot->repository);
    ct_list_add_optional(cx, &parts, snapshot->bazel);
    ct_list_add_optional(cx, &parts, snapshot->platform);
    ct_list_add(cx, &parts, ct_copy(cx, snapshot->digest, ID_LENGTH));
    return ct_list_join(cx, parts, "-");
}

void ct_bundle_writer_add_snapshot(ct_context *cx, ct_bundle_writer *store, const ct_snapshot_source *source,
                                   ct_bundle_snapshot snapshot, const ct_fingerprint *fingerprint) {
    const char *draft = place(cx, store, CT_BUNDLE_PARTIAL, "snapshot");
    ct_tree_remove(draft);
    snapshot.digest = ct_snapshot_take(cx, source, draft);
    snapshot.name = snapshot_name(cx, &snapshot);
    if (ct_map_add_key(cx, &store->fingerprints, fingerprint->digest)) {
        CT_PUSH(cx, &store->manifest.fingerprints, *fingerprint);
    }
    ct_list_add(cx, &snapshot.fingerprints, fingerprint->digest);
    ct_map_set(cx, &store->digests_now, fingerprint->digest, fingerprint->digest);
    take_fingerprints(cx, store, &snapshot);
    for (size_t i = 0; i < store->manifest.snapshots.count; i++) {
        ct_bundle_snapshot *known = &store->manifest.snapshots.items[i];
        if (ct_equal(known->name, snapshot.name)) {
            ct_list_extend(cx, &known->fingerprints, snapshot.fingerprints);
            ct_list_extend(cx, &known->urls, snapshot.urls);
            return;
        }
    }
    const char *to = place(cx, store, CT_BUNDLE_SNAPSHOTS, snapshot.name);
    ct_dir_make(cx, ct_path_parent(cx, to));
    ct_tree_remove(to);
    ct_file_move(cx, draft, to);
    CT_PUSH(cx, &store->manifest.snapshots, snapshot);
}

void ct_bundle_writer_save(ct_context *cx, ct_bundle_writer *store) {
    const char *draft = place(cx, store, CT_BUNDLE_PARTIAL, CT_MANIFEST_FILE);
    const char *path = ct_path_join(cx, store->dir, CT_MANIFEST_FILE);
    unlink(draft);
    ct_file_put(cx, draft, ct_bundle_manifest_text(cx, &store->manifest));
    set_positions(cx, store);
    if (!ct_file_same_bytes(draft, path)) {
        ct_file_move(cx, draft, path);
    }
}

void ct_bundle_writer_finish(ct_context *cx, const ct_bundle_writer *store) {
    ct_list files = ct_dir_list(cx, ct_path_join(cx, store->dir, CT_BUNDLE_FILES));
    CT_EACH(name, files) {
        if (ct_is_bundle_file_name(name) && !ct_map_get(&store->positions, name)) {
            ct_tree_remove(place(cx, store, CT_BUNDLE_FILES, name));
        }
    }
    ct_map listed = {0};
    CT_EACH_ITEM(ct_bundle_snapshot, snapshot, store->manifest.snapshots) {
        ct_map_add_key(cx, &listed, snapshot->name);
    }
    ct_list snapshots = ct_dir_list(cx, ct_path_join(cx, store->dir, CT_BUNDLE_SNAPSHOTS));
    CT_EACH(name, snapshots) {
        const char *dir = place(cx, store, CT_BUNDLE_SNAPSHOTS, name);
        if (!ct_map_get(&listed, name) && ct_path_exists(ct_path_join(cx, dir, CT_SNAPSHOT_LISTING))) {
            ct_tree_remove(dir);
        }
    }
    ct_tree_remove(ct_path_join(cx, store->dir, CT_BUNDLE_PARTIAL));
}
