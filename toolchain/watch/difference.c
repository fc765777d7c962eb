#include "watch/difference.h"

#include "base/path.h"

static void count(ct_difference *difference, const char **first, const char *path) {
    difference->count++;
    if (!*first) {
        *first = path;
    }
}

ct_difference ct_difference_find(ct_context *cx, const ct_file_list *before, const ct_file_list *after) {
    ct_difference difference = {0};
    ct_map old_nodes = ct_file_list_by_name(cx, before), seen = {0};
    CT_EACH_ITEM(ct_node, node, *after) {
        const char *path = ct_file_list_name(after, node);
        const ct_node *old = ct_map_get(&old_nodes, path);
        if (ct_map_add_key(cx, &seen, path) && (!old || !ct_digest_equal(old->digest, node->digest))) {
            count(&difference, old ? &difference.edited : &difference.added, path);
        }
    }
    CT_EACH_ITEM(ct_node, node, *before) {
        const char *path = ct_file_list_name(before, node);
        if (ct_map_add_key(cx, &seen, path)) {
            count(&difference, &difference.removed, path);
        }
    }
    return difference;
}

/* The status of a directory shows a file that came and went. Among sources that is just an editor at work, and a
 * directory with an absolute name is only on some library's rpath. */
static bool is_telling_dir(const ct_root *root, const ct_file_list *files, const ct_node *node) {
    return node->type == CT_NODE_DIR && !root->among_sources && *ct_file_list_name(files, node) != '/';
}

static ct_file_status status_at_last_write(const ct_node *node) {
    ct_file_status status = node->status;
    status.ctime = node->type == CT_NODE_FILE ? node->written : status.ctime;
    return status;
}

static bool was_written(const ct_node *a, const ct_node *b) {
    return !ct_file_status_equal(status_at_last_write(a), status_at_last_write(b)) ||
           !ct_digest_equal(a->digest, b->digest);
}

/* As a symlink from ~/bin to bazel-bin/tool does. A build is expected to write that. */
static bool leads_to_output(ct_context *cx, const ct_root *root, const char *name) {
    const char *path = ct_path_anchor(cx, root->path, name), *link = ct_path_link(cx, path);
    return ct_is_bazels_output(cx, path) || (link && ct_is_bazels_output(cx, link));
}

/* The comparison of one root. Names are relative to it. */
struct search {
    const ct_root *root;
    ct_map explained;   /* the directories in which something came or went that does not count, as __pycache__ does */
    const char *output; /* a symlink to one of Bazel's outputs that has other contents now */
    bool is_dir;        /* only a directory's status shows the write */
};

/* The name of a file of `these` that `others` lack or have in another state. */
static const char *first_other_file(ct_context *cx, struct search *search, const ct_file_list *these,
                                    const ct_map *others) {
    CT_EACH_ITEM(ct_node, node, *these) {
        const char *name = ct_file_list_name(these, node), *slash = strrchr(name, '/');
        const ct_node *other = ct_map_get(others, name);
        if (node->type == CT_NODE_FILE && (!other || was_written(node, other))) {
            if (!leads_to_output(cx, search->root, name)) {
                return name;
            }
            search->output = other && ct_digest_equal(node->digest, other->digest) ? search->output : name;
        }
        if (!other || other->status.inode != node->status.inode) {
            ct_map_add_key(cx, &search->explained, slash ? ct_copy(cx, name, (size_t)(slash - name)) : "");
        }
    }
    return NULL;
}

static const char *first_written_name(ct_context *cx, struct search *search, const ct_file_list *before,
                                      const ct_file_list *after) {
    ct_map old_nodes = ct_file_list_by_name(cx, before), new_nodes = ct_file_list_by_name(cx, after);
    const char *name = first_other_file(cx, search, after, &old_nodes);
    if (name || (name = first_other_file(cx, search, before, &new_nodes))) {
        return name;
    }
    CT_EACH_ITEM(ct_node, node, *after) {
        name = ct_file_list_name(after, node);
        const ct_node *old = ct_map_get(&old_nodes, name);
        if (old && is_telling_dir(search->root, after, node) && !ct_file_status_equal(old->status, node->status) &&
            !ct_map_get(&search->explained, name)) {
            search->is_dir = true;
            return name;
        }
    }
    return NULL;
}

/* PATH leads to much that no build uses: pyenv's lock file, the project's own scripts, the checkout of some tool. */
static bool is_everyday_place(const ct_root *root, bool is_dir) {
    return is_dir || root->among_sources || (root->kind == CT_MODULE_TREE && !ct_has_suffix(root->path, "-packages"));
}

ct_writes ct_difference_writes(ct_context *cx, const ct_scan *before, const ct_scan *after, enum ct_group group) {
    ct_writes writes = {0};
    for (size_t i = 0; i < after->roots->count && !writes.first; i++) {
        const ct_root *root = &after->roots->items[i];
        struct search search = {.root = root};
        const char *name = before->snapshots[i] == after->snapshots[i]
                               ? NULL
                               : first_written_name(cx, &search, before->snapshots[i], after->snapshots[i]);
        if ((name || !ct_equal(before->links.items[i], after->links.items[i])) &&
            !ct_is_bazels_output(cx, root->path)) {
            bool is_nearby = name && group == CT_PROGRAMS && is_everyday_place(root, search.is_dir);
            *(is_nearby ? &writes.nearby : &writes.first) = name ? ct_path_anchor(cx, root->path, name) : root->path;
        } else if (search.output) {
            writes.nearby = ct_path_anchor(cx, root->path, search.output);
        }
    }
    return writes;
}

static ct_digest add_status(ct_digest sum, ct_file_status status) {
    ct_digest one = ct_digest_bytes(&status, sizeof status);
    return (ct_digest){sum.high + one.high, sum.low + one.low};
}

ct_list ct_difference_stamps(ct_context *cx, const ct_scan *scan, bool with_dirs) {
    ct_digest as_now = ct_digest_string(ct_list_join(cx, scan->links, "")), as_written = as_now;
    for (size_t i = 0; i < scan->roots->count; i++) {
        const ct_file_list *files = scan->snapshots[i];
        CT_EACH_ITEM(ct_node, node, *files) {
            if (node->type == CT_NODE_FILE || (with_dirs && is_telling_dir(&scan->roots->items[i], files, node))) {
                as_now = add_status(as_now, node->status);
                as_written = add_status(as_written, status_at_last_write(node));
            }
        }
    }
    return ct_list_copy(cx, CT_LIST(ct_digest_text(cx, as_now), ct_digest_text(cx, as_written)));
}
