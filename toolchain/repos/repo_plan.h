/* What serves each of a project's repositories, and what that is worked out from. planner.h does it. */
#ifndef CT_REPOS_REPO_PLAN_H
#define CT_REPOS_REPO_PLAN_H

#include "bazel/version.h"
#include "package/overrides.h"
#include "repos/emit/draft.h"
#include "repos/emit/site_repository.h"
#include "repos/graph/graph.h"
#include "repos/site_choice.h"
#include "starlark/root_files.h"

enum ct_way { CT_BY_SOURCES, CT_BY_SITE, CT_BY_BAZELS_COPY, CT_AS_ABSENT };

typedef struct {
    const ct_repo *repo;
    enum ct_way way;
    const char *source;    /* the folder, or the name for repositories.site */
    const char *installed; /* the site's version, or NULL */
    const char *fault;     /* why it cannot be used, or NULL. The site's targets then fail with this. */
    const char *match;     /* how the general rule has found it, or NULL */
    bool is_named;         /* in the settings, so its fault need not wait for a build */
    bool is_stand_in;      /* it has none of the real one's Starlark, and so of its extensions */
    bool is_needless;      /* absent, and Bazel reaches it without needing it */
    bool defines_values;   /* even a build that only loads it may need the site's, as for Python's interpreter */
    bool is_rule_set;      /* so a BUILD file that loads from it needs it */
    ct_list needs;         /* the recipes that must be served with it, in this project */
    ct_missing_labels lacking;
} ct_repository;

typedef struct {
    struct {
        const ct_repository **items;
        size_t count, capacity;
    } repositories;
    ct_map by_canonical;
    ct_map
        passed_over; /* to the ct_repository of an installed library that `all` does not take, with why as its fault */
    ct_overrides served;
    bool overrides_module;
    ct_list faults; /* that stop any build */
    ct_list notes;
    ct_list standing_notes; /* for every build, and not only for the one that generates */
    /* The canonical names of the libraries for which inquiry/outlines.h has something to find. */
    ct_list wants_source, wants_users;
    ct_list library_dirs[2]; /* by role: to be watched */
} ct_repository_plan;

/* What one run brings to its plans. */
typedef struct {
    const ct_prober *prober;
    const ct_site *site;
    ct_bazel_version bazel;
    const char *package; /* ours */
    ct_repo_config config;
    ct_list bundled;        /* the names that a bundle serves */
    ct_list starlark_flags; /* see ct_flags_starlark_labels */
    const char *build_dir;  /* the package folder whose plans are built, and not only asked about; or NULL */
} ct_plan_request;

/* What stays the same from one plan to the next. */
typedef struct {
    const ct_prober *prober;
    ct_bazel_version bazel;
    const char *toolchain; /* the label of our package from any repository, up to its colon */
    ct_repo_config config;
    ct_map bundled;
    ct_list starlark_flags;
    const char *build_dir;

    ct_recipe_book book;
    ct_site_search search;
    ct_choices choices;  /* of the recipes */
    ct_list plain_names; /* under `site`, with no recipe */
    ct_support support;
    ct_yaml_doc stand_ins; /* recipes/support/absent.yaml */
    ct_root_files root_files;
    ct_reference_index mentions;
    ct_map trees, site_repositories, matches; /* they are slow to make, so they are kept */
} ct_planner;

const ct_repository *ct_repository_plan_find(const ct_repository_plan *plan,
                                             const char *canonical); /* NULL if absent */
/* All that is asked of it, under any of its names. */
ct_references ct_planner_references(ct_context *cx, ct_planner *planner, const ct_repo *repo);
/* Whether recipes/support/absent.yaml lists that name under `key`. */
bool ct_stand_ins_list(const ct_planner *planner, const char *key, const char *name);
bool ct_is_bundled(const ct_planner *planner, const ct_repo *repo);

#endif
