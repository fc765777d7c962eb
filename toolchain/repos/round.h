/* One plan in the making, as the ways to serve a repository share it. */
#ifndef CT_REPOS_ROUND_H
#define CT_REPOS_ROUND_H

#include "repos/repo_plan.h"

typedef struct {
    ct_context *cx;
    ct_planner *planner;
    const ct_repo_graph *graph;
    const ct_repo_config *config;
    ct_support support;
    const char *package_dir;
    bool is_for_module_graph;
    struct {
        const ct_repo **items;
        size_t count, capacity;
    } repos;                             /* the graph's, and those that WORKSPACE may use without declaring them */
    ct_map undeclared;                   /* the latter, by name */
    ct_map has_folder;                   /* a set of the canonical names that `sources` has, served yet or not */
    ct_choices choices;                  /* the planner's, and those of the general rule */
    ct_map *faults;                      /* that are slow to find */
    ct_list shared_dirs;                 /* that hold the shared libraries which are served */
    ct_list newer, patched, as_they_are; /* each for one note */
    struct {
        const ct_repo *repo;
        ct_tree tree;
        bool has_twin;
    } keeper; /* the stand-in that holds the other modules at their versions */
    ct_repository_plan plan;
} ct_round;

/* Fills `repos`, or adds to it. */
void ct_round_gather(ct_round *round);
/* The canonical names that a name in the settings means. */
ct_list ct_round_named(ct_round *round, const char *name);
const ct_repo *ct_round_repo(const ct_round *round, const char *canonical);

bool ct_round_is_served(const ct_round *round, const ct_repo *repo);
/* Whether the build can read a module's registry. With downloads off, it reads none on the network. */
bool ct_round_reads_registry(const ct_round *round, const ct_repo *repo);

enum ct_replacement {
    CT_FILES_ONLY,   /* a module keeps the place in the graph that its registry gives it */
    CT_WHOLE_MODULE, /* the tree's own MODULE.bazel counts, and no registry is asked */
};

void ct_round_serve(ct_round *round, ct_repository repository, ct_tree tree, enum ct_replacement replacement);

/* After the last of those. */
void ct_round_finish(ct_round *round);

#endif
