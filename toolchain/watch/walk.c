#include "watch/walk.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "console/progress.h"
#include "model/names.h"
#include "watch/filter.h"
#include "watch/library_parts.h"

enum { MOST_NODES = 2000000, MOST_DEPTH = 100, READ_ATTEMPTS = 3 };

#define SECOND INT64_C(1000000000)
#define OFF_CURE "or set site.watch to false in crosstie.yaml"

/* The directories from the root down to the one being walked. */
struct ancestor {
    const struct ancestor *parent;
    dev_t device;
    ino_t inode;
};

struct walk {
    ct_context *lasting; /* the caller's; the walk's own memory goes when it ends */
    const ct_file_list *earlier_snapshot;
    ct_walk_memory *memory;
    const ct_root *root;
    const ct_skips *skips;
    ct_map earlier; /* nodes by name */
    ct_map parts;   /* of libraries, that lie outside the root */
    const char *real_root;
    ct_file_list snapshot;
};

/* File times come from a clock that ticks every few milliseconds, and on some file systems every second or two.
 * A file that is written again within one tick keeps its status. So that vouches for contents only if they
 * were read after that tick had ended. Call this before reading. */
static bool is_settled(ct_file_status key) {
    int64_t tick = key.ctime % SECOND == 0 ? 2 * SECOND : SECOND / 20;
    return key.ctime < ct_time_now() - tick;
}

static ct_node read_file(ct_context *cx, const char *path, struct stat info) {
    ct_node node = {.type = CT_NODE_FILE, .format = S_IFREG};
    for (int attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
        node.status = ct_file_status_of(&info);
        node.links = (uint16_t)info.st_nlink;
        node.is_settled = is_settled(node.status);
        node.digest = ct_digest_string("");
        /* We cannot tell whether one that we cannot read has changed, so any write to it counts. After an error that
         * may pass, it is tried again in the next run. */
        if (info.st_size > 0 && !ct_digest_file(path, &node.digest)) {
            node.is_settled = node.is_settled && errno == EACCES;
            node.digest = ct_digest_string(ct_file_status_text(cx, node.status));
        }
        if (stat(path, &info) == 0 && ct_file_status_equal(node.status, ct_file_status_of(&info))) {
            return node;
        }
    }
    /* It keeps changing, so it gets a digest that nothing else has had or will have. */
    node.digest = ct_digest_string(ct_format(cx, "%ld %jd", (long)getpid(), (intmax_t)ct_time_now()));
    node.is_settled = false;
    return node;
}

/* Most runs read a few files or none, so progress shows only after more than a second. */
static void count_read(ct_context *cx, ct_walk_memory *memory, size_t bytes) {
    time_t now = time(NULL);
    memory->started = memory->files_read++ ? memory->started : now;
    memory->bytes_read += bytes;
    if (now > memory->started + 1 && now != memory->last_progress) {
        memory->last_progress = now;
        ct_progress_show(cx, "crosstie: reading the site: %zu files, %zu MB", memory->files_read,
                         memory->bytes_read / 1000000);
    }
}

static ct_node read_file_once(ct_context *cx, struct walk *walk, const char *path, const struct stat *info) {
    ct_file_status key = ct_file_status_of(info);
    /* Only large ones are worth the memory: a library's three names, say. */
    bool is_large = info->st_size > CT_MIB / 16;
    const char *shared_key = is_large ? ct_file_status_text(cx, key) : NULL;
    const ct_node *known = is_large ? ct_map_get(&walk->memory->by_status, shared_key) : NULL;
    if (known && known->is_settled) {
        return *known;
    }
    ct_fail_if_interrupted(cx);
    ct_node node = read_file(cx, path, *info);
    count_read(cx, walk->memory, node.status.size);
    if (is_large) {
        ct_context *lasting = walk->lasting;
        ct_map_set(lasting, &walk->memory->by_status, CT_CONCAT(lasting, shared_key),
                   memcpy(CT_NEW(lasting, ct_node), &node, sizeof node));
    }
    return node;
}

/* A new hard link changes ctime too. conda makes one to each file that another environment shares with this one. */
static bool is_unwritten(const ct_node *before, const ct_node *now) {
    ct_file_status status = before->status;
    if (before->links != now->links) {
        status.ctime = now->status.ctime;
    }
    return ct_file_status_equal(status, now->status) && ct_digest_equal(before->digest, now->digest);
}

static ct_node file_node(ct_context *cx, struct walk *walk, const char *name, const char *path,
                         const struct stat *info) {
    const ct_node *known = ct_map_get(&walk->earlier, name);
    bool was_file = known && known->type == CT_NODE_FILE;
    if (was_file && known->is_settled && ct_file_status_equal(known->status, ct_file_status_of(info))) {
        return *known;
    }
    ct_node node = read_file_once(cx, walk, path, info);
    node.written = was_file && is_unwritten(known, &node) ? known->written : node.status.ctime;
    return node;
}

static void add_node(ct_context *cx, struct walk *walk, const char *name, ct_node node) {
    if (walk->snapshot.count >= MOST_NODES) {
        ct_fail(cx, CT_FAILED,
                "%s is too large to watch\n  your flags or variables name it, and it holds over %d files\n"
                "  name only the folders that the build needs, " OFF_CURE,
                walk->root->path, MOST_NODES);
    }
    ct_file_list_add(cx, &walk->snapshot, name, node);
}

/* It stays in the snapshot, because a symlink can come to lead to something else while its directory is unchanged. */
static void add_unread(ct_context *cx, struct walk *walk, const char *name, mode_t mode) {
    add_node(cx, walk, name, (ct_node){.type = CT_NODE_UNREAD, .format = mode & S_IFMT, .is_settled = true});
}

/* For a node whose contents do not count. */
static void add_status(ct_context *cx, struct walk *walk, const char *name, enum ct_node_type type,
                       const struct stat *info) {
    ct_file_status key = ct_file_status_of(info);
    add_node(cx, walk, name,
             (ct_node){.status = key, .type = type, .format = info->st_mode & S_IFMT, .is_settled = is_settled(key)});
}

static bool walks_to(ct_context *cx, const struct walk *walk, const char *path) {
    struct stat info;
    if (stat(path, &info) == 0 && S_ISREG(info.st_mode) &&
        !ct_filter_takes_file(walk->root, ct_path_name(path), info.st_mode)) {
        return false;
    }
    if (walk->root->kind == CT_LIBRARY_DIR_ROOT || walk->root->kind == CT_PROGRAM_DIR) {
        return ct_equal(ct_path_parent(cx, path), walk->real_root);
    }
    return ct_path_within(path, walk->real_root);
}

/* Whether it is in a package's gen-ID/bin/ or cc-ID/bin/, where a script or symlink on PATH may lead. A generation
 * writes those after it has looked at the site. */
static bool is_generated(ct_context *cx, const char *path) {
    const char *real = ct_path_real(cx, path);
    if (!real || !ct_list_matches(CT_LIST("*/gen-*/bin/*", "*/cc-*/bin/*", "*/py-*/bin/*"), real)) {
        return false;
    }
    return ct_path_exists(CT_CONCAT(cx, ct_path_parent(cx, real), "/../../" CT_PACKAGE_MARKER));
}

static void add_file(ct_context *cx, struct walk *walk, const char *name, const char *path, const struct stat *info) {
    bool is_program = walk->root->kind == CT_PROGRAM_DIR || walk->root->kind == CT_SINGLE_FILE;
    if (is_program && is_generated(cx, path)) {
        add_unread(cx, walk, name, info->st_mode);
        return;
    }
    add_node(cx, walk, name, file_node(cx, walk, name, path, info));
    ct_list parts = ct_library_parts(cx, path, info->st_size);
    if (is_program && !parts.count) {
        parts = ct_program_parts(cx, path);
    }
    CT_EACH(part, parts) {
        if (walks_to(cx, walk, part) || ct_is_bazels_output(cx, part) || !ct_map_add_key(cx, &walk->parts, part)) {
            continue;
        }
        struct stat of_part;
        if (stat(part, &of_part) != 0) {
            add_unread(cx, walk, part, 0);
        } else if (S_ISREG(of_part.st_mode)) {
            add_file(cx, walk, part, part, &of_part);
        } else if (S_ISDIR(of_part.st_mode)) {
            add_status(cx, walk, part, CT_NODE_DIR, &of_part);
        }
    }
}

/* A symlink to a directory that we are in, or to one above the root. */
static bool leads_back(ct_context *cx, const struct walk *walk, const char *path, const struct stat *info,
                       const struct ancestor *ancestor) {
    for (; ancestor; ancestor = ancestor->parent) {
        if (ancestor->device == info->st_dev && ancestor->inode == info->st_ino) {
            return true;
        }
    }
    const char *real = ct_path_link(cx, path) ? ct_path_real(cx, path) : NULL;
    return real && ct_path_within(walk->real_root, real);
}

/* A directory that is not entered counts as a file that holds `text`. */
static void add_opaque(ct_context *cx, struct walk *walk, const char *name, const char *text, const struct stat *info) {
    ct_file_status key = ct_file_status_of(info);
    ct_node node = {.status = key,
                    .digest = ct_digest_string(text ? text : ""),
                    .type = CT_NODE_FILE,
                    .format = S_IFDIR,
                    .is_settled = is_settled(key)};
    add_node(cx, walk, *name ? CT_CONCAT(cx, name, "/.") : name, node);
}

static bool enters(ct_context *cx, const struct walk *walk, const char *name, const char *path) {
    bool is_hidden = ct_map_get(&walk->skips->hidden, name);
    return !is_hidden && !ct_map_get(&walk->skips->roots, path) && ct_filter_enters_dir(cx, walk->root, path);
}

static void visit(ct_context *cx, struct walk *walk, const char *name, const struct ancestor *parent, int depth);

static void walk_dir(ct_context *cx, struct walk *walk, const char *name, const char *path, const struct stat *info,
                     const struct ancestor *parent, int depth) {
    if (depth > MOST_DEPTH && walk->root->kind == CT_STARLARK_TREE) {
        return;
    }
    if (depth > MOST_DEPTH) {
        ct_fail(cx, CT_FAILED,
                "%s is too deep to watch\n  it has over %d levels of folders\n"
                "  name only the folders that the build needs, " OFF_CURE,
                walk->root->path, MOST_DEPTH);
    }
    if (access(path, X_OK) == 0 && access(path, R_OK) != 0) {
        /* Some clusters put such a folder on every PATH. An install there at least changes its status. */
        if (walk->root->kind == CT_PROGRAM_DIR || walk->root->kind == CT_FETCHED_REPOS) {
            add_opaque(cx, walk, name, ct_file_status_text(cx, ct_file_status_of(info)), info);
            return;
        }
        ct_fail(cx, CT_FAILED,
                "cannot watch %s\n  a build can read the files in it, but you may not list them\n"
                "  make it readable, " OFF_CURE,
                path);
    }
    add_status(cx, walk, name, CT_NODE_DIR, info);
    struct ancestor self = {parent, info->st_dev, info->st_ino};
    ct_list children = ct_dir_list(cx, path);
    ct_list_sort(children);
    CT_EACH(child, children) {
        visit(cx, walk, *name ? ct_path_join(cx, name, child) : child, &self, depth + 1);
    }
}

static void visit(ct_context *cx, struct walk *walk, const char *name, const struct ancestor *parent, int depth) {
    /* On the stack, since there is one for each file. A path that does not fit cannot be opened by a compiler. */
    char path[PATH_MAX];
    int length = snprintf(path, sizeof path, "%s%s%s", walk->root->path, *name ? "/" : "", name);
    if (length < 0 || length >= PATH_MAX) {
        return;
    }
    struct stat info;
    if (stat(path, &info) != 0) {
        info.st_mode = 0;
    }
    bool is_root = !parent;
    if (S_ISREG(info.st_mode) && (is_root || ct_filter_takes_file(walk->root, ct_path_name(name), info.st_mode))) {
        add_file(cx, walk, name, path, &info);
    } else if (S_ISDIR(info.st_mode) && walk->root->kind != CT_SINGLE_FILE &&
               (is_root || enters(cx, walk, name, path))) {
        if (!is_root && leads_back(cx, walk, path, &info, parent)) {
            /* As ncursesw -> . does, it gives the files more names. */
            add_opaque(cx, walk, name, ct_path_link(cx, path), &info);
        } else {
            walk_dir(cx, walk, name, path, &info, parent, depth);
        }
    } else if (!S_ISREG(info.st_mode)) {
        add_unread(cx, walk, name, info.st_mode);
    } else if (walk->root->kind == CT_PROGRAM_DIR) {
        add_status(cx, walk, name, CT_NODE_IDLE, &info);
    }
}

/* Of the files alone, so that it is the same wherever the same bytes are installed. */
static ct_digest digest_files(const ct_file_list *snapshot) {
    ct_digest sum = {0};
    CT_EACH_ITEM(ct_node, node, *snapshot) {
        if (node->type == CT_NODE_FILE) {
            sum = ct_digest_chain(sum,
                                  ct_digest_chain(ct_digest_string(ct_file_list_name(snapshot, node)), node->digest));
        }
    }
    return sum;
}

static void walk_root(ct_context *cx, void *data) {
    struct walk *walk = data;
    const char *real_root = ct_path_real(cx, walk->root->path);
    walk->real_root = real_root ? real_root : walk->root->path;
    walk->earlier = ct_file_list_by_name(cx, walk->earlier_snapshot);
    visit(cx, walk, "", NULL, 0);
    walk->snapshot.digest = digest_files(&walk->snapshot);
    walk->snapshot = ct_file_list_copy(walk->lasting, &walk->snapshot);
}

ct_file_list ct_walk(ct_context *cx, ct_walk_memory *memory, const ct_root *root, const ct_skips *skips,
                     const ct_file_list *earlier) {
    struct walk walk = {.lasting = cx, .earlier_snapshot = earlier, .memory = memory, .root = root, .skips = skips};
    enum ct_status status = ct_try_apart(cx, walk_root, &walk);
    if (status != CT_OK) {
        ct_fail(cx, status, "%s", cx->error);
    }
    return walk.snapshot;
}
