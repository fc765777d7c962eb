#include "watch/difference.h"

#include "watch/shadow.h"

static void count_change(ct_context *cx, ct_difference *difference, const char *path, const char *what) {
    if (difference->change_count++ == 0) {
        difference->change = CT_CONCAT(cx, path, " ", what);
    }
}

static void judge_additions(ct_context *cx, const ct_roots *roots, const ct_file_list *before, ct_list added,
                            ct_difference *difference) {
    ct_shadow_index index = ct_shadow_index_make(cx, roots, before);
    CT_EACH(path, added) {
        const char *displaced = ct_shadow_find(cx, &index, path);
        if (displaced) {
            count_change(cx, difference, path, CT_CONCAT(cx, "is new and shadows ", displaced));
        } else if (ct_shadow_acts_by_other_names(&index, path)) {
            count_change(cx, difference, path, "is new");
        }
    }
}

ct_difference ct_difference_find(ct_context *cx, const ct_roots *roots, const ct_file_list *before,
                                 const ct_file_list *after) {
    ct_difference difference = {0};
    ct_map old_nodes = ct_file_list_by_name(cx, before), seen = {0};
    ct_list added = {0};
    CT_EACH_ITEM(ct_node, node, *after) {
        const char *path = ct_file_list_name(after, node);
        const ct_node *old = ct_map_get(&old_nodes, path);
        if (!ct_map_add_key(cx, &seen, path)) {
            continue;
        }
        if (!old) {
            ct_list_add(cx, &added, path);
        } else if (!ct_digest_equal(old->digest, node->digest)) {
            difference.edited = difference.edited ? difference.edited : path;
            count_change(cx, &difference, path, "has changed");
        }
    }
    CT_EACH_ITEM(ct_node, node, *before) {
        const char *path = ct_file_list_name(before, node);
        if (ct_map_add_key(cx, &seen, path)) {
            difference.removed = difference.removed ? difference.removed : path;
            count_change(cx, &difference, path, "is gone");
        }
    }
    difference.added = ct_list_first(added);
    if (added.count && !difference.change) {
        judge_additions(cx, roots, before, added, &difference);
    }
    return difference;
}
