/* What `crosstie repos` says: a table of what is reached, the faults among it, and settings that would serve more. */
#ifndef CT_REPOS_LISTING_TABLE_H
#define CT_REPOS_LISTING_TABLE_H

#include "repos/listing/reach.h"

typedef struct {
    const ct_planner *planner;
    const ct_repo_config *config; /* the user's */
    const ct_repository_plan *configured, *offline;
    const ct_reach *reach;
} ct_repo_table;

typedef struct {
    const ct_reached *reached;
    const char *name, *use;
    const char *pinned, *installed; /* NULL if there is none, or it is not known */
    bool has_pin, is_installed;
    const char *way;    /* one word, as docs/commands.md lists them */
    const char *source; /* the recipe or the folder, or NULL */
    const char *match;  /* how the site's library was found, or NULL */
    const char *phrase; /* all three, for the table */
} ct_table_row;

typedef struct {
    ct_table_row *items;
    size_t count, capacity;
    ct_list local; /* the names that have no row, being made on this machine; sorted */
} ct_table_rows;

ct_table_rows ct_table_rows_of(ct_context *cx, const ct_repo_table *listing);
const char *ct_table_text(ct_context *cx, const ct_repo_table *listing);
/* The errors that a build of the targets would end in. This needs no offline plan. */
ct_list ct_table_faults(ct_context *cx, const ct_repo_table *listing);
/* Whether the targets need more of it than a stand-in has. */
bool ct_table_needs(const ct_repo_table *listing, const ct_reached *reached);
/* The errors of one of the site's repositories, as far as the targets meet them. */
ct_list ct_table_site_faults(ct_context *cx, const ct_repo_table *listing, const ct_repository *repository);
/* A folder as crosstie.yaml would have it. */
const char *ct_table_shown_dir(ct_context *cx, const ct_repo_table *listing, const char *dir);

#endif
