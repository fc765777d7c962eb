/* What only Bazel can say about a project's repositories. Asking takes seconds, so a package remembers the answers. */
#ifndef CT_REPOS_PROJECT_FACTS_H
#define CT_REPOS_PROJECT_FACTS_H

#include "base/list.h"

typedef struct {
    bool has_modules, has_workspace;
    bool is_guess;                          /* there was no Bazel to ask */
    const char *install_base, *output_base; /* NULL for a guess */
    ct_list overridden;                     /* NAME=PATH, by the user's own flags */
    ct_list unavailable;                    /* the repositories and modules that could not be had without the network */
    ct_list foreign_modules;                /* names that are not in the graph of modules */
    ct_list canonical_names;                /* APPARENT=CANONICAL, as the project and @bazel_tools see them */
    const char *workspace_rules;            /* from `bazel query --output=build`; NULL until WORKSPACE could be read */
} ct_repo_facts;

/* `id` stands for all that the facts depend on. Loading returns it, or NULL if the package has no facts. */
const char *ct_repo_facts_load(ct_context *cx, const char *package_dir, ct_repo_facts *facts);
void ct_repo_facts_save(ct_context *cx, const char *package_dir, const char *id, const ct_repo_facts *facts);

/* Adds to one of the lists. Returns whether any of the names is new. */
bool ct_repo_facts_learn(ct_context *cx, ct_list *known, ct_list names);

#endif
