/* The keys by which Bazel notices that the site has changed.
 *
 * Each group of roots has one, made from the names and contents of its files. It names a file that is an input of
 * every action which can read the group, so a new key runs those actions again, whatever cache holds their old results.
 * A new file counts like any other change, since code can test for it with __has_include or a failing import. */
#ifndef CT_WATCH_SITE_KEYS_H
#define CT_WATCH_SITE_KEYS_H

#include "watch/caches.h"
#include "watch/groups_file.h"
#include "watch/project_roots.h"
#include "watch/scan.h"
#include "watch/script_answers.h"

/* What there is to look at. */
typedef struct {
    ct_groups groups;
    ct_caches caches;
    const ct_toolchain *toolchain; /* for its scripts */
    ct_project_build build;
} ct_watched_site;

/* One look at it. */
typedef struct {
    ct_watched_site site;
    ct_groups_file watched;   /* the site's groups, with their keys */
    ct_list new_layout_notes; /* one for each group whose roots have changed */

    ct_groups *all; /* with the project's roots */
    ct_scanner scanner;
    ct_scan scans[CT_GROUP_COUNT];
    ct_script_answers answers;
    ct_file_list changed[CT_GROUP_COUNT]; /* the files of each group that is not as the package remembers it */
} ct_site_keys;

/* Adds a note that names the cause of each new key. */
ct_site_keys ct_site_keys_compute(ct_context *cx, const ct_watched_site *site);
/* Remembers the files in the package, to compare the next run's with. */
void ct_site_keys_save(ct_context *cx, const ct_site_keys *keys);

/* Records that a build starts under these keys. `will_end` is whether ct_site_keys_end is to follow. */
void ct_site_keys_begin(ct_context *cx, const ct_site_keys *keys, bool will_end);
/* Looks again, and distrusts the key of each group that was written to meanwhile. Returns one such file, or NULL
 * if there is none or it only earns a note. */
const char *ct_site_keys_end(ct_context *cx, const ct_site_keys *keys);

#endif
