/* Which installed library could take a repository's place: by a recipe, or else by the general rule. */
#ifndef CT_REPOS_SITE_MATCH_H
#define CT_REPOS_SITE_MATCH_H

#include "repos/repo_plan.h"

/* Whether the recipe is for that repository. If so, this adds to `captures`. */
bool ct_recipe_is_for(ct_context *cx, ct_planner *planner, const ct_recipe *recipe, const ct_repo *repo,
                      ct_list *captures);
/* The library that the general rule finds for a repository that has no recipe, or NULL. */
const ct_choice *ct_site_match(ct_context *cx, ct_planner *planner, const ct_repo *repo);
/* The installed library that could serve it in either way, or NULL. */
const ct_library *ct_site_candidate(ct_context *cx, ct_planner *planner, const ct_repo *repo);
/* Whether a key of the settings has that library, by the name of its recipe or of its repository. */
bool ct_library_is_among(ct_context *cx, const ct_library *library, ct_list names);
/* An error for each name under `site` that is no recipe's, and for which nothing is installed. */
ct_list ct_site_unmatched_names(ct_context *cx, ct_planner *planner, const ct_repo_graph *graph, ct_choices matches);

#endif
