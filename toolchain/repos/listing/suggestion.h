/* The settings under which the listed targets would need no network. */
#ifndef CT_REPOS_LISTING_SUGGESTION_H
#define CT_REPOS_LISTING_SUGGESTION_H

#include "repos/listing/table.h"

/* Lines of crosstie.yaml, or NULL if nothing more is needed. */
const char *ct_repos_suggestion(ct_context *cx, const ct_repo_table *listing);

#endif
