/* What `crosstie repos` says: a table of what is reached, the faults among it, and settings that would serve more. */
#ifndef CT_REPOS_LISTING_H
#define CT_REPOS_LISTING_H

#include "repos/reach.h"

typedef struct {
    const ct_planner *planner;
    const ct_repository_plan *configured, *trial;
    const ct_reach *reach;
} ct_repository_listing;

enum { CT_LISTING_COLUMNS = 5 };

/* The table's cells, row by row from the heading on. Adds to `local` what has no row, being made on this machine. */
ct_list ct_listing_cells(ct_context *cx, const ct_repository_listing *listing, ct_list *local);
const char *ct_listing_table(ct_context *cx, const ct_repository_listing *listing);
/* The errors that a build of the targets would end in. This needs no trial plan. */
ct_list ct_listing_faults(ct_context *cx, const ct_repository_listing *listing);
/* Lines of crosstie.yaml, or NULL if nothing more is needed. */
const char *ct_listing_suggestion(ct_context *cx, const ct_repository_listing *listing);

#endif
