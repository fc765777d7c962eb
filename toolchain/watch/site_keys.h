/* The keys by which Bazel notices that the site has changed.
 *
 * Each group of roots has one. It names a file that is an input of every action which can read the group, so a
 * new key runs those actions again, whatever cache holds their old results. */
#ifndef CT_WATCH_SITE_KEYS_H
#define CT_WATCH_SITE_KEYS_H

#include "watch/file_list.h"
#include "watch/groups_file.h"

/* Where results and our own records are kept. */
typedef struct {
    const char *package_dir;
    const char *stat_cache_dir; /* may be NULL */
    ct_list ledgers;            /* beside the package's own: see ledger.h */
    bool has_remote_cache;
} ct_caches;

typedef struct {
    const char *layout;
    ct_file_list files;
} ct_group_memory;

typedef struct {
    ct_groups_file watched;   /* the groups, with their keys */
    ct_list layouts;          /* of all groups */
    ct_list new_layout_notes; /* one for each group whose roots have changed */
    ct_list source_files;     /* those of the roots among the sources */
    struct {
        ct_group_memory *items;
        size_t count, capacity;
    } changed;
} ct_site_keys;

/* Adds a note that names the cause of each new key. */
ct_site_keys ct_site_keys_compute(ct_context *cx, const ct_groups *groups, const ct_caches *caches);
/* Remembers the files in the package, to compare the next run's with. */
void ct_site_keys_save(ct_context *cx, const ct_site_keys *keys, const char *package_dir);

#endif
