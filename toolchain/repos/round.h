/* One plan in the making, as the ways to serve a repository share it. */
#ifndef CT_REPOS_ROUND_H
#define CT_REPOS_ROUND_H

#include "repos/repo_plan.h"

typedef struct {
    ct_context *cx;
    ct_planner *planner;
    ct_project_view *project; /* serving a folder adds what its patches mention */
    const ct_repo_config *config;
    ct_support support;
    const char *package_dir;
    ct_list names;          /* the project's */
    ct_list newer, patched; /* each for one note */
    bool overrides_module;
    ct_repository_plan plan;
} ct_round;

const ct_declaration *ct_round_declaration(const ct_round *round, const char *name); /* NULL if there is none */
/* False once Bazel has said that its graph has no such module. */
bool ct_round_may_be_module(const ct_round *round, const char *name);
/* Symlinks for those of `links` whose paths end in `suffix`. */
ct_tree ct_round_linked_files(const ct_round *round, const ct_declaration *declaration, ct_linked_files links,
                              const char *suffix);
/* A name may be that of a WORKSPACE repository, a module or an extension's repository, and each has its own flag. */
void ct_round_serve(ct_round *round, ct_repository repository, ct_tree tree, bool as_module);

#endif
