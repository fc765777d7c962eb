/* What only Bazel can say about a project's repositories. Asking takes seconds, so a package remembers the answers. */
#ifndef CT_REPOS_ANSWERS_H
#define CT_REPOS_ANSWERS_H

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
} ct_answers;

/* `key` is an id of all that the answers depend on. Loading returns it, or NULL if the package has no answers. */
const char *ct_answers_load(ct_context *cx, const char *package_dir, ct_answers *answers);
const char *ct_answers_text(ct_context *cx, const char *key, const ct_answers *answers);
void ct_answers_save(ct_context *cx, const char *package_dir, const char *text);

/* Adds to one of the lists. Returns whether any of the names is new. */
bool ct_answers_learn(ct_context *cx, ct_list *known, ct_list names);

/* Whether it is a repository that a module extension makes. */
bool ct_canonical_is_of_extension(const char *canonical);
/* The name that people know it by: "zlib" for "zlib+", "zlib~override" or "grpc++deps+zlib". */
const char *ct_canonical_plain_name(ct_context *cx, const char *canonical);

#endif
