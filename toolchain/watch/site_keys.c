#include "watch/site_keys.h"

#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "base/notes.h"
#include "base/path.h"
#include "model/names.h"
#include "watch/difference.h"
#include "watch/ledger.h"
#include "watch/scan.h"

/* In the package: a snapshot for each layout, and the ledger. */
#define STATE_DIR ".site/"
#define LEDGER "ledger"

static const char *state_file(ct_context *cx, const char *package_dir, const char *name) {
    return CT_CONCAT(cx, package_dir, "/" STATE_DIR, name);
}

static ct_list all_ledgers(ct_context *cx, const ct_caches *caches) {
    ct_list ledgers = {0};
    /* A package that is yet to be made has no results. */
    if (ct_path_exists(ct_path_join(cx, caches->package_dir, CT_PACKAGE_MARKER))) {
        ct_list_add(cx, &ledgers, state_file(cx, caches->package_dir, LEDGER));
    }
    ct_list_extend(cx, &ledgers, caches->ledgers);
    return ledgers;
}

static const char *cause_of_new_key(ct_context *cx, ct_difference difference, ct_key_choice choice,
                                    const ct_caches *caches) {
    if (difference.change_count > 1) {
        return ct_format(cx, "%s (and %zu more)", difference.change, difference.change_count - 1);
    }
    if (difference.change) {
        return difference.change;
    }
    if (choice.unwritable) {
        return CT_CONCAT(cx, "files were added to the site, and ", choice.unwritable, " cannot be written");
    }
    if (caches->has_remote_cache && difference.added) {
        return CT_CONCAT(cx, difference.added, " is new, and a remote cache is in use");
    }
    if (caches->has_remote_cache) {
        return "files were added to the site earlier, and now a remote cache is in use";
    }
    return "the cache holds results from a site that had other files added";
}

static const char *what_runs_again(enum ct_group group) {
    if (group == CT_PYTHON) {
        return "Python programs run again";
    }
    bool is_headers = group == CT_TARGET_HEADERS || group == CT_EXEC_HEADERS;
    return is_headers ? "compiles run again" : "links, tools and tests run again";
}

/* The group has other roots than in the published generation, as after an editable install. Its key is then new
 * in any case, and this only finds a file to name. */
static void explain_new_layout(ct_context *cx, enum ct_group group, const ct_scan *scan, const ct_file_list *files,
                               const char *package_dir, ct_list *notes) {
    ct_groups_file published;
    ct_file_list last;
    if (!ct_groups_file_read(cx, CT_CONCAT(cx, package_dir, "/current/" CT_GROUPS_FILE), &published) ||
        !ct_file_list_load(cx, state_file(cx, package_dir, ct_roots_layout(cx, &published.groups.of[group])), &last)) {
        return;
    }
    ct_difference difference = ct_difference_find(cx, scan->roots, &last, files);
    const char *cause = difference.edited ? CT_CONCAT(cx, difference.edited, " has changed") : NULL;
    if (!cause && difference.added) {
        cause = CT_CONCAT(cx, "the build can now read ", difference.added);
    } else if (!cause && difference.removed) {
        cause = CT_CONCAT(cx, "the build can no longer read ", difference.removed);
    }
    if (cause) {
        ct_list_add(cx, notes, CT_CONCAT(cx, cause, ": ", what_runs_again(group)));
    }
}

static const char *choose_key(ct_context *cx, ct_site_keys *keys, enum ct_group group, const ct_scan *scan,
                              const ct_caches *caches) {
    const char *path = state_file(cx, caches->package_dir, scan->layout);
    ct_file_list last, files = {0};
    bool remembers = ct_file_list_load_summary(path, &last);
    bool is_same = remembers && ct_digest_equal(last.digest, scan->digest);
    ct_difference difference = {0};
    if (!is_same) {
        files = ct_scan_files(cx, scan);
        remembers = remembers && ct_file_list_load(cx, path, &last);
    }
    if (remembers && !is_same) {
        difference = ct_difference_find(cx, scan->roots, &last, &files);
    }
    ct_key_request request = {.digest = ct_digest_text(cx, scan->digest), .has_remote_cache = caches->has_remote_cache};
    if (remembers && !difference.change) {
        request.last_key = CT_CONCAT(cx, last.key);
        request.last_digest = ct_digest_text(cx, last.digest);
    }
    ct_key_choice choice = ct_ledger_choose_key(cx, all_ledgers(cx, caches), request);
    const char *key = choice.key;
    bool is_new = !remembers || !ct_equal(key, last.key);
    if (remembers && is_new) {
        ct_note(cx, "%s: %s", cause_of_new_key(cx, difference, choice, caches), what_runs_again(group));
    }
    if (!remembers) {
        explain_new_layout(cx, group, scan, &files, caches->package_dir, &keys->new_layout_notes);
    }
    if (is_new || !is_same) {
        ct_group_memory memory = {scan->layout, is_same ? ct_scan_files(cx, scan) : files};
        snprintf(memory.files.key, sizeof memory.files.key, "%s", key);
        CT_PUSH(cx, &keys->changed, memory);
    }
    return key;
}

static void add_source_files(ct_context *cx, const ct_scan *scan, ct_list *paths) {
    for (size_t i = 0; i < scan->roots->count; i++) {
        const ct_root *root = &scan->roots->items[i];
        if (!root->among_sources) {
            continue;
        }
        CT_EACH_ITEM(ct_node, node, *scan->snapshots[i]) {
            if (node->type == CT_NODE_FILE) {
                ct_list_add(cx, paths, ct_path_anchor(cx, root->path, ct_file_list_name(scan->snapshots[i], node)));
            }
        }
    }
}

ct_site_keys ct_site_keys_compute(ct_context *cx, const ct_groups *groups, const ct_caches *caches) {
    ct_site_keys keys = {.watched.groups = *groups};
    ct_scanner scanner = ct_scanner_open(cx, caches->stat_cache_dir);
    ct_map by_layout = {0}; /* the two roles usually have the same roots */
    for (enum ct_group group = 0; group < CT_GROUP_COUNT; group++) {
        if (!groups->of[group].count) {
            continue;
        }
        ct_scan scan = ct_scan_group(cx, &scanner, &groups->of[group]);
        const char *key = ct_map_get(&by_layout, scan.layout);
        if (!key) {
            key = choose_key(cx, &keys, group, &scan, caches);
            ct_map_set(cx, &by_layout, scan.layout, key);
            ct_list_add(cx, &keys.layouts, scan.layout);
            add_source_files(cx, &scan, &keys.source_files);
        }
        keys.watched.keys[group] = key;
    }
    ct_scanner_close(cx, &scanner);
    return keys;
}

void ct_site_keys_save(ct_context *cx, const ct_site_keys *keys, const char *package_dir) {
    /* A read-only package keeps its old snapshots, and the next run finds the same changes again. */
    if (!keys->changed.count || access(package_dir, W_OK) != 0) {
        return;
    }
    CT_EACH_ITEM(ct_group_memory, memory, keys->changed) {
        ct_file_list_save(cx, state_file(cx, package_dir, memory->layout), &memory->files);
    }
    ct_list names = ct_dir_list(cx, state_file(cx, package_dir, ""));
    CT_EACH(name, names) {
        if (!ct_equal(name, LEDGER) && !ct_has_prefix(name, "draft-") && !ct_list_has(keys->layouts, name)) {
            ct_tree_remove(state_file(cx, package_dir, name));
        }
    }
}
