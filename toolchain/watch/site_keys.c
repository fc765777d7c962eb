#include "watch/site_keys.h"

#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "base/notes.h"
#include "base/path.h"
#include "model/names.h"
#include "watch/difference.h"
#include "watch/trust.h"

#define STATE_DIR "/.site/"

static const char *memory_file(ct_context *cx, const ct_caches *caches, enum ct_group group) {
    return ct_format(cx, "%s" STATE_DIR "group-%d", caches->package_dir, (int)group);
}

static ct_list trust_dirs(ct_context *cx, const ct_caches *caches) {
    ct_list dirs = ct_list_copy(cx, caches->trust_dirs);
    /* A package that is yet to be made has no results. */
    if (ct_path_exists(ct_path_join(cx, caches->package_dir, CT_PACKAGE_MARKER))) {
        ct_list_add(cx, &dirs, CT_CONCAT(cx, caches->package_dir, STATE_DIR "builds"));
    }
    return dirs;
}

static const char *what_runs_again(enum ct_group group) {
    switch (group) {
    case CT_TARGET_HEADERS:
    case CT_EXEC_HEADERS:
        return "compiles run again";
    case CT_PYTHON:
        return "Python programs run again";
    case CT_PROGRAMS:
        return "genrules and tests run again";
    default:
        return "links, tools and tests run again";
    }
}

static const char *name_of_answer(ct_context *cx, const ct_script_answer *answer) {
    return CT_CONCAT(cx, "what ", answer->program, " runs");
}

static ct_digest digest_of_group(const ct_site_keys *keys, enum ct_group group) {
    ct_digest digest = keys->scans[group].digest;
    CT_EACH_ITEM(ct_script_answer, answer, keys->answers) {
        if (answer->group == group) {
            digest = ct_digest_chain(digest, ct_digest_string(answer->text));
        }
    }
    return digest;
}

/* Each answer of a script stands among them as one more file. */
static ct_file_list files_of_group(ct_context *cx, const ct_site_keys *keys, enum ct_group group) {
    ct_file_list files = ct_scan_files(cx, &keys->scans[group]);
    CT_EACH_ITEM(ct_script_answer, answer, keys->answers) {
        if (answer->group == group) {
            ct_file_list_add(cx, &files, name_of_answer(cx, answer),
                             (ct_node){.type = CT_NODE_FILE, .digest = ct_digest_string(answer->text)});
        }
    }
    files.digest = digest_of_group(keys, group);
    snprintf(files.layout, sizeof files.layout, "%s", keys->scans[group].layout);
    return files;
}

static const char *describe(ct_context *cx, ct_difference difference, bool has_new_roots) {
    if (difference.edited) {
        return CT_CONCAT(cx, difference.edited, " has changed");
    }
    if (has_new_roots) {
        return difference.added ? CT_CONCAT(cx, "the build can now read ", difference.added)
                                : CT_CONCAT(cx, "the build can no longer read ", difference.removed);
    }
    return difference.added ? CT_CONCAT(cx, difference.added, " is new")
                            : CT_CONCAT(cx, difference.removed, " is gone");
}

struct comparison {
    ct_context *lasting;
    const char *path;
    const ct_file_list *files;
    const char *cause; /* NULL if the package remembers no other files */
    bool has_new_roots;
};

/* In a context of its own: the remembered list and its indexes are large, and are not needed again. */
static void compare(ct_context *cx, void *data) {
    struct comparison *comparison = data;
    ct_file_list last;
    if (!ct_file_list_load(cx, comparison->path, &last)) {
        return;
    }
    ct_difference difference = ct_difference_find(cx, &last, comparison->files);
    comparison->has_new_roots = !ct_equal(last.layout, comparison->files->layout);
    if (difference.count) {
        const char *more = difference.count > 1 ? ct_format(cx, " (and %zu more)", difference.count - 1) : "";
        comparison->cause = CT_CONCAT(comparison->lasting, describe(cx, difference, comparison->has_new_roots), more);
    }
}

static void explain_change(ct_context *cx, ct_site_keys *keys, enum ct_group group) {
    struct comparison comparison = {cx, memory_file(cx, &keys->site.caches, group), .files = &keys->changed[group]};
    ct_file_list last;
    if (ct_file_list_load_summary(comparison.path, &last) &&
        ct_digest_equal(last.digest, digest_of_group(keys, group))) {
        return;
    }
    keys->changed[group] = files_of_group(cx, keys, group);
    ct_try_apart(cx, compare, &comparison);
    if (!comparison.cause) {
        return;
    }
    const char *note = CT_CONCAT(cx, comparison.cause, ": ", what_runs_again(group));
    if (comparison.has_new_roots) {
        ct_list_add(cx, &keys->new_layout_notes, note);
    } else {
        ct_notes_add(cx, CT_LIST(note));
    }
}

static ct_groups with_projects_roots(ct_context *cx, ct_scanner *scanner, const ct_watched_site *site) {
    ct_list paths = ct_project_paths(cx, scanner, &site->build, site->caches.trust_dirs);
    return ct_groups_with_paths(cx, site->groups, paths, site->build.workspace_root);
}

/* Whether a group has a key that no earlier one has. The two roles usually share theirs. */
static bool has_own_key(const ct_site_keys *keys, enum ct_group group) {
    for (enum ct_group earlier = 0; earlier < group; earlier++) {
        if (ct_equal(keys->watched.keys[earlier], keys->watched.keys[group])) {
            return false;
        }
    }
    return keys->watched.keys[group] != NULL;
}

static bool is_watched(const ct_groups *groups) { return groups->of[CT_TARGET_HEADERS].count > 0; }

ct_site_keys ct_site_keys_compute(ct_context *cx, const ct_watched_site *site) {
    ct_site_keys keys = {.site = *site, .watched.groups = site->groups};
    if (!is_watched(&site->groups)) {
        return keys;
    }
    keys.answers = ct_script_answers_start(cx, site->toolchain, site->build.env);
    keys.scanner = ct_scanner_open(cx, site->caches.stat_cache_dir);
    keys.all = CT_NEW(cx, ct_groups);
    *keys.all = with_projects_roots(cx, &keys.scanner, site);
    for (enum ct_group group = 0; group < CT_GROUP_COUNT; group++) {
        keys.scans[group] = ct_scan_group(cx, &keys.scanner, &keys.all->of[group]);
    }
    ct_scanner_close(cx, &keys.scanner);
    ct_script_answers_finish(cx, &keys.answers);

    ct_list dirs = trust_dirs(cx, &site->caches);
    ct_map by_digest = {0};
    for (enum ct_group group = 0; group < CT_GROUP_COUNT; group++) {
        const ct_scan *scan = &keys.scans[group];
        const char *digest = ct_digest_text(cx, digest_of_group(&keys, group)), *key = ct_map_get(&by_digest, digest);
        if (scan->roots->count && !key) {
            ct_list stamps = ct_difference_stamps(cx, scan, true);
            ct_list_extend(cx, &stamps, ct_difference_stamps(cx, scan, false));
            key = ct_trust_choose_key(cx, dirs, digest, stamps);
            ct_map_set(cx, &by_digest, digest, key);
            explain_change(cx, &keys, group);
        }
        keys.watched.keys[group] = key;
    }
    return keys;
}

void ct_site_keys_save(ct_context *cx, const ct_site_keys *keys) {
    /* A read-only package keeps its old lists, and the next run finds the same changes again. */
    if (access(keys->site.caches.package_dir, W_OK) != 0) {
        return;
    }
    for (enum ct_group group = 0; group < CT_GROUP_COUNT; group++) {
        if (*keys->changed[group].layout) {
            ct_file_list_save(cx, memory_file(cx, &keys->site.caches, group), &keys->changed[group]);
        }
    }
}

void ct_site_keys_begin(ct_context *cx, const ct_site_keys *keys, bool will_end) {
    ct_list dirs = trust_dirs(cx, &keys->site.caches);
    for (enum ct_group group = 0; group < CT_GROUP_COUNT; group++) {
        if (has_own_key(keys, group)) {
            /* A record that stays for good must not take a hidden family's arrival for a change. */
            ct_list stamps = ct_difference_stamps(cx, &keys->scans[group], will_end);
            ct_trust_begin(cx, dirs, keys->watched.keys[group], stamps, keys->site.caches.package_dir,
                           will_end ? getpid() : 0);
        }
    }
}

static const char *first_other_answer(ct_context *cx, ct_script_answers before, ct_script_answers after,
                                      enum ct_group group) {
    for (size_t i = 0; i < before.count && i < after.count; i++) {
        if (before.items[i].group == group && !ct_equal(before.items[i].text, after.items[i].text)) {
            return name_of_answer(cx, &before.items[i]);
        }
    }
    return NULL;
}

/* A script that puts the time or a random seed into each command differs from itself. That is no change of the site. */
static bool answers_hold_still(ct_context *cx, const ct_watched_site *site, ct_script_answers answers,
                               enum ct_group group) {
    sleep(1);
    ct_script_answers again = ct_script_answers_start(cx, site->toolchain, site->build.env);
    ct_script_answers_finish(cx, &again);
    return !first_other_answer(cx, answers, again, group);
}

static bool has_other_roots(const ct_roots *now, const ct_roots *before) {
    CT_EACH_ITEM(ct_root, root, *now) {
        bool is_known = false;
        CT_EACH_ITEM(ct_root, old, *before) {
            is_known |= ct_equal(old->path, root->path);
        }
        if (!is_known) {
            return true;
        }
    }
    return false;
}

const char *ct_site_keys_end(ct_context *cx, const ct_site_keys *keys) {
    const ct_watched_site *site = &keys->site;
    if (!is_watched(&site->groups)) {
        return NULL;
    }
    ct_script_answers answers = ct_script_answers_start(cx, site->toolchain, site->build.env);
    ct_scanner scanner = ct_scanner_open(cx, site->caches.stat_cache_dir);
    scanner.known = keys->scanner.snapshots;
    ct_groups named_now = with_projects_roots(cx, &scanner, site);
    ct_writes writes[CT_GROUP_COUNT];
    const char *first = NULL;
    for (enum ct_group group = 0; group < CT_GROUP_COUNT; group++) {
        ct_scan scan = ct_scan_group(cx, &scanner, &keys->all->of[group]);
        writes[group] = ct_difference_writes(cx, &keys->scans[group], &scan, group);
    }
    ct_scanner_close(cx, &scanner);
    ct_script_answers_finish(cx, &answers);

    ct_list dirs = trust_dirs(cx, &site->caches);
    for (enum ct_group group = 0; group < CT_GROUP_COUNT; group++) {
        if (!has_own_key(keys, group)) {
            continue;
        }
        const char *answer = first_other_answer(cx, keys->answers, answers, group);
        const char *written = writes[group].first, *nearby = writes[group].nearby;
        if (!written && answer && answers_hold_still(cx, site, answers, group)) {
            written = answer;
        }
        if (!written && nearby) {
            ct_note(cx, "%s was written during the build: next time, %s", nearby, what_runs_again(group));
        }
        /* A repository that this build fetched may name a folder that the key does not cover. The results are right
         * today, but nothing would show when they cease to be. */
        if (written || nearby || has_other_roots(&named_now.of[group], &keys->all->of[group])) {
            ct_trust_withdraw(cx, dirs, keys->watched.keys[group]);
        }
        ct_trust_end(cx, dirs, keys->watched.keys[group], site->caches.package_dir);
        first = first ? first : written;
    }
    return first;
}
