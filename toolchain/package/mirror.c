#include "package/mirror.h"

#include "base/path.h"

struct walk {
    ct_inputs *inputs;
    const ct_mirror *mirror;
    ct_map taken, entered;
    ct_tree tree;
};

static void take(ct_context *cx, struct walk *walk, const char *path) {
    ct_map_add_key(cx, &walk->taken, path);
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        ct_map_add_key(cx, &walk->entered, ct_copy(cx, path, (size_t)(slash - path)));
    }
}

static void add_links(ct_context *cx, struct walk *walk, const char *dir, const char *place, bool is_top) {
    ct_list names = ct_inputs_list(cx, walk->inputs, dir);
    ct_inputs unwatched = {0}; /* the listing shows any change of an entry's type */
    CT_EACH(name, names) {
        const char *path = *place ? ct_path_join(cx, place, name) : name, *source = ct_path_join(cx, dir, name);
        bool is_link = ct_inputs_is_link(cx, &unwatched, source), is_entered = ct_map_get(&walk->entered, path);
        if (ct_equal(name, ".git") || ct_map_get(&walk->taken, path) ||
            (is_top && is_link && ct_has_prefix(name, "bazel-"))) {
            continue;
        }
        size_t count = walk->tree.count;
        bool is_deep = walk->mirror->is_deep || (walk->mirror->is_deep_at_changes && !is_top);
        if ((is_entered || (is_deep && !is_link)) && ct_inputs_is_dir(cx, &unwatched, source)) {
            add_links(cx, walk, source, path, false);
        }
        /* An empty folder too, which a tree cannot have. */
        if (!is_entered && walk->tree.count == count) {
            ct_tree_add(cx, &walk->tree, path, CT_SYMLINK, source);
        }
    }
}

ct_tree ct_mirror_tree(ct_context *cx, ct_inputs *inputs, const ct_mirror *mirror) {
    struct walk walk = {inputs, mirror, .tree.name = mirror->changed.name};
    CT_EACH_ITEM(ct_item, item, mirror->changed) {
        take(cx, &walk, item->path);
        CT_PUSH(cx, &walk.tree, *item);
    }
    CT_EACH(path, mirror->removed) {
        take(cx, &walk, path);
    }
    add_links(cx, &walk, mirror->dir, mirror->place ? mirror->place : "", true);
    return walk.tree;
}
