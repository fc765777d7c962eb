/* Why an installed library must not take a repository's place. A name under `site` is consent to more than `all` is. */
#ifndef CT_REPOS_SITE_FAULTS_H
#define CT_REPOS_SITE_FAULTS_H

#include "repos/round.h"

/* An error, or NULL. */
const char *ct_site_fault(const ct_round *round, const ct_choice *choice, const ct_repo *repo);
bool ct_choice_is_in_force(const ct_round *round, const ct_choice *choice);
/* Whether the repository is on this machine already. Only a name in repositories.site replaces such a one. */
bool ct_site_leaves(const ct_round *round, const ct_choice *choice, const ct_repo *repo);

/* The recipes of the libraries that a program must hold no second copy of. */
typedef struct {
    const ct_recipe **items;
    size_t count, capacity;
} ct_needed_recipes;

ct_needed_recipes ct_site_needs(const ct_round *round, const ct_choice *choice);
/* The canonical names of the repositories that would hold another copy of that recipe's library. */
ct_list ct_site_copies(const ct_round *round, const ct_recipe *recipe);
/* Whether the site serves that copy. */
bool ct_site_serves_copy(const ct_round *round, const ct_recipe *recipe, const ct_repo *copy);

#endif
