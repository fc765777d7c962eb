/* What serves each of a project's repositories, and what that is worked out from. planner.h does it. */
#ifndef CT_REPOS_REPO_PLAN_H
#define CT_REPOS_REPO_PLAN_H

#include "bazel/version.h"
#include "package/overrides.h"
#include "repos/emit/draft.h"
#include "repos/emit/site_repository.h"
#include "repos/project/project_view.h"
#include "repos/site_choice.h"

enum ct_way { CT_BY_SOURCES, CT_BY_SITE, CT_BY_BAZELS_COPY, CT_AS_ABSENT };

typedef struct {
    const char *name;
    enum ct_way way;
    const char *source;    /* the folder, or the name for repositories.site */
    const char *installed; /* the site's version, or NULL */
    const char *fault;     /* why the site's cannot be used, or NULL. Its targets then fail with this. */
    bool is_named;         /* in the settings, so its fault need not wait for a build */
    bool is_needless;      /* absent, and Bazel reaches it without needing it */
    bool defines_values;   /* even a build that only loads it may need the site's, as for Python's interpreter */
    bool is_rule_set;      /* so a BUILD file that loads from it needs it */
    ct_list needs;         /* the recipes that must be served with it, in this project */
    ct_missing_labels lacking;
} ct_repository;

typedef struct {
    struct {
        ct_repository *items;
        size_t count, capacity;
    } repositories;
    ct_overrides served;
    ct_list notes;
    ct_list library_dirs[2]; /* by role: to be watched */
} ct_repository_plan;

/* What stays the same from one plan to the next. */
typedef struct {
    const ct_prober *prober;
    ct_bazel_version bazel;
    const char *toolchain; /* the label of our package from any repository, up to its colon */
    ct_repo_config config;
    ct_list bundled; /* the names that a bundle serves */

    ct_recipe_book book;
    ct_site_search search;
    ct_choices choices;
    ct_support support;
    ct_yaml_doc stand_ins; /* recipes/support/absent.yaml */
    ct_project_view project;
    ct_map trees, site_repositories; /* they are slow to make, so they are kept */
} ct_planner;

const ct_repository *ct_repository_plan_find(const ct_repository_plan *plan, const char *name); /* NULL if absent */

#endif
