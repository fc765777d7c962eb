/* What `crosstie repos` says: a table of what is reached, the faults among it, and settings that would serve more. */
#ifndef CT_REPOS_LISTING_H
#define CT_REPOS_LISTING_H

#include "repos/reach.h"

typedef struct {
    const ct_planner *planner;
    const ct_repository_plan *configured, *trial;
    const ct_reach *reach;
} ct_repository_listing;

typedef struct {
    const char *name;
    bool is_built;
    const char *pinned, *installed; /* NULL if there is none, or it is not known */
    bool has_pin, is_installed;
    const char *way;    /* one word, as docs/json.md lists them */
    const char *source; /* the recipe or the folder, or NULL */
    const char *phrase; /* both, for the table */
} ct_listing_row;

typedef struct {
    ct_listing_row *items;
    size_t count, capacity;
    ct_list local; /* the names that have no row, being made on this machine; sorted */
} ct_listing_rows;

ct_listing_rows ct_listing_rows_of(ct_context *cx, const ct_repository_listing *listing);
const char *ct_listing_table(ct_context *cx, const ct_repository_listing *listing);
/* The errors that a build of the targets would end in. This needs no trial plan. */
ct_list ct_listing_faults(ct_context *cx, const ct_repository_listing *listing);
/* Lines of crosstie.yaml, or NULL if nothing more is needed. */
const char *ct_listing_suggestion(ct_context *cx, const ct_repository_listing *listing);

#endif
