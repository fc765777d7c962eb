#include "watch/scan.h"

#include <sys/statvfs.h>
#include <time.h>

#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "console/progress.h"
#include "inputs/id.h"
#include "watch/recheck.h"

enum { CACHE_LIFETIME = 30 * 24 * 60 * 60 }; /* in seconds */

ct_scanner ct_scanner_open(ct_context *cx, const char *cache_dir) {
    ct_scanner scanner = {.cache_dir = cache_dir, .memory = CT_NEW(cx, ct_walk_memory)};

    return scanner;
}

static const char *describe_root(ct_context *cx, const ct_root *root) {
    return ct_format(cx, "%d %d %s", (int)root->kind, root->among_sources, root->path);
}

/* In a read-only image, such as a container's squashfs, ctime and inode numbers are made up. Two images may thus
 * have different files under one status. */
static const char *describe_image(ct_context *cx, const char *path) {
    struct statvfs volume;
    if (statvfs(path, &volume) != 0 || !(volume.f_flag & ST_RDONLY) || volume.f_bfree != 0) {
        return "";
    }
    return ct_format(cx, "%ju %ju", (uintmax_t)volume.f_blocks, (uintmax_t)volume.f_files);
}

struct saving {
    const char *path;
    const ct_file_list *snapshot;
};

static void save(ct_context *cx, void *data) {
    const struct saving *saving = data;
    ct_file_list_save(cx, saving->path, saving->snapshot);
}

/* `left_out` describes the skips that concern this root. */
static const ct_file_list *scan_root(ct_context *cx, ct_scanner *scanner, const ct_root *root, const ct_skips *skips,
                                     const char *left_out) {
    const char *name =
        ct_id_of(cx, ct_quote_command(cx, CT_LIST(describe_root(cx, root), describe_image(cx, root->path), left_out)));
    ct_file_list *snapshot = ct_map_get(&scanner->snapshots, name);
    if (snapshot) {
        return snapshot;
    }
    const char *path = scanner->cache_dir ? ct_path_join(cx, scanner->cache_dir, name) : NULL;
    snapshot = ct_map_get(&scanner->known, name);
    if (!snapshot) {
        snapshot = CT_NEW(cx, ct_file_list);
        if (path && !ct_file_list_load(cx, path, snapshot)) {
            *snapshot = (ct_file_list){0};
        }
    }
    if (ct_file_list_is_current(root, snapshot)) {
        ct_map_set(cx, &scanner->snapshots, name, snapshot);
        return snapshot;
    }
    const ct_file_list earlier = *snapshot;
    snapshot = CT_NEW(cx, ct_file_list);
    *snapshot = ct_walk(cx, scanner->memory, root, skips, &earlier);
    ct_map_set(cx, &scanner->snapshots, name, snapshot);
    /* The cache only saves time, so a full or read-only disk is no error. */
    if (path && (snapshot->count > 1 || earlier.count || snapshot->items[0].type == CT_NODE_FILE)) {
        ct_try(cx, save, &(struct saving){path, snapshot});
    }
    return snapshot;
}

/* A symlink that is turned and turned back leaves no trace on the files behind it. */
static const char *describe_links(ct_context *cx, const char *path) {
    ct_buffer text = {0};
    for (; strlen(path) > 1; path = ct_path_parent(cx, path)) {
        struct stat info;
        if (lstat(path, &info) == 0 && S_ISLNK(info.st_mode)) {
            ct_buffer_print(cx, &text, "%s ", ct_file_status_text(cx, ct_file_status_of(&info)));
        }
    }
    return ct_buffer_text(text);
}

static bool is_tree(const ct_root *root) { return root->kind == CT_HEADER_TREE || root->kind == CT_MODULE_TREE; }

/* From each tree's path to the trees inside it, as /usr/include has /usr/include/c++/12. */
static ct_map find_nested(ct_context *cx, const ct_roots *roots, const ct_skips *skips) {
    ct_map nested = {0};
    CT_EACH_ITEM(ct_root, root, *roots) {
        for (const char *dir = root->path; is_tree(root) && !ct_equal(dir, "/");) {
            dir = ct_path_parent(cx, dir);
            if (!ct_map_get(&skips->roots, dir)) {
                continue;
            }
            ct_list *paths = ct_map_get(&nested, dir);
            if (!paths) {
                paths = CT_NEW(cx, ct_list);
                ct_map_set(cx, &nested, dir, paths);
            }
            ct_list_add(cx, paths, root->path);
        }
    }
    return nested;
}

static const char *id_of_sorted(ct_context *cx, ct_list texts) {
    texts = ct_list_copy(cx, texts);
    ct_list_sort(texts);
    return ct_id_of(cx, ct_quote_command(cx, texts));
}

/* Their order is left out: it follows from the settings, which a component's id covers. */
static const char *layout_of(ct_context *cx, const ct_roots *roots) {
    ct_list parts = {0};
    ct_list_add(cx, &parts, id_of_sorted(cx, roots->hidden));
    CT_EACH_ITEM(ct_root, root, *roots) {
        ct_list_add(cx, &parts, describe_root(cx, root));
    }
    return id_of_sorted(cx, parts);
}

ct_scan ct_scan_group(ct_context *cx, ct_scanner *scanner, const ct_roots *roots) {
    ct_skips skips = {0};
    CT_EACH(family, roots->hidden) {
        ct_map_add_key(cx, &skips.hidden, family);
    }
    CT_EACH_ITEM(ct_root, root, *roots) {
        if (is_tree(root) && !root->among_sources) {
            ct_map_add_key(cx, &skips.roots, root->path);
        }
    }
    ct_map nested = find_nested(cx, roots, &skips);
    const char *hidden = id_of_sorted(cx, roots->hidden);

    ct_scan scan = {.roots = roots, .snapshots = ct_alloc(cx, roots->count * sizeof(void *))};
    ct_list contents = {0};
    for (size_t i = 0; i < roots->count; i++) {
        const ct_root *root = &roots->items[i];
        const ct_list *inside = ct_map_get(&nested, root->path);
        const char *left_out = CT_CONCAT(cx, hidden, inside ? id_of_sorted(cx, *inside) : "");
        ct_list_add(cx, &scan.links, describe_links(cx, root->path));
        scan.snapshots[i] = scan_root(cx, scanner, root, &skips, left_out);
        ct_list_add(cx, &contents, CT_CONCAT(cx, root->path, " ", ct_digest_text(cx, scan.snapshots[i]->digest)));
    }
    scan.layout = layout_of(cx, roots);
    const char *whole = CT_CONCAT(cx, scan.layout, id_of_sorted(cx, contents));
    scan.digest = ct_digest_string(whole);
    return scan;
}

void ct_scanner_close(ct_context *cx, ct_scanner *scanner) {
    ct_progress_clear();
    if (!scanner->cache_dir || !scanner->memory->files_read) {
        return;
    }
    ct_list names = ct_dir_list(cx, scanner->cache_dir);
    CT_EACH(name, names) {
        const char *path = ct_path_join(cx, scanner->cache_dir, name);
        struct stat info;
        if (!ct_map_get(&scanner->snapshots, name) && lstat(path, &info) == 0 && S_ISREG(info.st_mode) &&
            info.st_mtime < time(NULL) - CACHE_LIFETIME) {
            ct_tree_remove(path);
        }
    }
}

ct_file_list ct_scan_files(ct_context *cx, const ct_scan *scan) {
    size_t count = 0, names_length = 0;
    for (size_t i = 0; i < scan->roots->count; i++) {
        const ct_file_list *snapshot = scan->snapshots[i];
        count += snapshot->count;
        names_length += snapshot->names.length + snapshot->count * (strlen(scan->roots->items[i].path) + 1);
    }
    ct_file_list files = ct_file_list_make(cx, count, names_length);
    files.digest = scan->digest;
    ct_buffer path = {0};
    for (size_t i = 0; i < scan->roots->count; i++) {
        const ct_file_list *snapshot = scan->snapshots[i];
        CT_EACH_ITEM(ct_node, node, *snapshot) {
            const char *name = ct_file_list_name(snapshot, node);
            if (node->type != CT_NODE_FILE) {
                continue;
            }
            path.length = 0;
            if (*name != '/') {
                ct_buffer_put(cx, &path, scan->roots->items[i].path);
                ct_buffer_put(cx, &path, *name ? "/" : "");
            }
            ct_buffer_put(cx, &path, name);
            ct_file_list_add(cx, &files, path.data, (ct_node){.type = CT_NODE_FILE, .digest = node->digest});
        }
    }
    return files;
}
