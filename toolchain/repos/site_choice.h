/* Which of the site's libraries are served, and the checks on them that Bazel does not make. */
#ifndef CT_REPOS_SITE_CHOICE_H
#define CT_REPOS_SITE_CHOICE_H

#include "libraries/library.h"
#include "libraries/library_version.h"
#include "libraries/recipe_book.h"
#include "repos/graph/graph.h"
#include "settings/repo_config.h"

enum ct_choice_reason {
    CT_NAMED,
    CT_AMONG_ALL,
    CT_SUGGESTED, /* not asked for: `crosstie repos` sees whether it would serve */
};

typedef struct {
    ct_library *library;
    enum ct_choice_reason reason;
} ct_choice;

typedef struct {
    ct_choice *items;
    size_t count, capacity;
} ct_choices;

/* Why `config` offers a library that was found. If it does not, the choice has no library. */
ct_choice ct_choice_of(ct_context *cx, const ct_repo_config *config, ct_library *library, bool has_name);

/* Fails for a recipe that is named, and not installed. */
ct_choices ct_site_choose(ct_context *cx, ct_site_search *search, const ct_recipe_book *book,
                          const ct_repo_config *config);

/* The names under `site` that no recipe has, and that the general rule is for. */
ct_list ct_site_plain_names(ct_context *cx, const ct_recipe_book *book, const ct_repo_config *config);
const char *ct_not_installed_error(ct_context *cx, const char *name, const char *cause);

enum ct_order ct_library_compare(ct_context *cx, const ct_library *library, const char *pinned);
/* An error if the library is older than the pin, or NULL. */
const char *ct_check_not_older(ct_context *cx, const ct_library *library, const ct_repo *repo);
/* The error for a library whose `needed` recipe is not the site's. */
const char *ct_split_stack_error(ct_context *cx, const ct_library *library, const ct_recipe *needed,
                                 const char *repository);

/* NULL if there is nothing to say. */
const char *ct_python_lock_note(ct_context *cx, ct_site_search *search, const char *workspace_root);

#endif
