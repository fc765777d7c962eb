/* A project's repositories, as Bazel has evaluated them. inquiry/ fills this in, and a listing adds what analysis
 * shows. To all others it is constant. */
#ifndef CT_REPOS_GRAPH_GRAPH_H
#define CT_REPOS_GRAPH_GRAPH_H

#include "base/list.h"
#include "base/map.h"
#include "package/tree.h"

#define CT_DEFAULT_REGISTRY "https://bcr.bazel.build"

enum ct_repo_kind { CT_OF_WORKSPACE, CT_MODULE, CT_OF_EXTENSION };

enum ct_repo_origin {
    CT_ORIGIN_UNKNOWN,
    CT_DOWNLOADED,
    CT_LOCAL,      /* a folder, or a rule that downloads nothing */
    CT_OVERRIDDEN, /* by a flag of the user's */
    CT_UNDECLARED, /* WORKSPACE's labels have the name, and nothing declares it */
};

/* What becomes of a folder under repositories.sources. */
enum ct_supply { CT_NOT_SUPPLIED, CT_SUPPLIED_AS_IT_IS, CT_SUPPLIED_BY_RULE };

typedef struct {
    const char *canonical;
    const char *name;  /* that people know it by */
    const char *alias; /* that the project gives it, if that is another */
    enum ct_repo_kind kind;
    enum ct_repo_origin origin;
    bool is_direct;      /* the project's own files can name it */
    bool is_bazels_own;  /* Bazel's WORKSPACE declares it, and not the project's */
    bool is_unavailable; /* it cannot be had without the network */

    const char *registry; /* of a module: the URL of the one that has it, or NULL */
    bool is_unlisted;     /* a module that no registry in reach has */
    bool is_pruned;       /* a module that only modules need which crosstie replaces */
    bool is_held;         /* such a one that has to stay, since the project's MODULE.bazel overrides it */
    ct_list sees;         /* of a module: APPARENT=CANONICAL, if they were asked for */

    /* Its declaration, where that matters. Each may be NULL or empty. */
    const char *version; /* of a module, the selected one */
    const char *own_pin; /* the project's lower one, or "0", if only Bazel's own tools ask for the selected one */
    const char *url, *strip_prefix;
    const char *folder;     /* of a local one */
    ct_list patches;        /* the project's own; of one that the site may serve, only those to its code */
    const char *build_file; /* of such a one: the text of the project's BUILD file for it */
    ct_tree starlark;       /* the files of it that the site's library lacks: the project's, or its real ones */
    bool has_own_rules;     /* those are its real ones */

    /* What inquiry/outlines.h has found. */
    bool is_source_tried, has_source;
    ct_list outline;      /* see libraries/outline.h */
    ct_tree source_files; /* of those of its libraries that nobody installs */
    ct_tree asking;       /* of a fetched one: its Starlark that names a repository which may be replaced */

    /* What its rule made of the folder under repositories.sources. */
    enum ct_supply supply;
    const char *place; /* the subfolder that it unpacked into, or NULL */
    ct_tree changed;
    ct_list removed;
    bool changes_originals; /* and does not only add files */
} ct_repo;

typedef struct {
    struct {
        ct_repo **items;
        size_t count, capacity;
    } repos;
    ct_map by_canonical, by_name; /* the second to a ct_list of canonical names */

    bool has_modules, has_workspace;

    bool is_workspace_read; /* to its end, so all its repositories are here */
    const char *install_base;
    const char *silent_registry; /* the URL of one that could not be reached, or NULL */
    ct_list registries;          /* if not empty, the only ones that a build with downloads off may read */
    ct_list folders;             /* of the local repositories */
    ct_list build_files;         /* the texts of those that WORKSPACE's rules carry as strings */

    /* What the answers depend on, beside the project's root files. */
    ct_list files, trees, variables;
} ct_repo_graph;

#define CT_EACH_REPO(name, graph)                                                                                      \
    for (ct_repo * name, **name##_at = (graph)->repos.items,                                                           \
                         **name##_end = name##_at ? name##_at + (graph)->repos.count : NULL;                           \
         name##_at != name##_end && (name = *name##_at); name##_at++)

/* A repository of which nothing is known but its name. Only `platforms` and its like need the caller to say that they
 * are modules. */
ct_repo *ct_repo_make(ct_context *cx, const char *canonical);
/* The one of that name, which is added if it is new. */
ct_repo *ct_graph_add(ct_context *cx, ct_repo_graph *graph, const char *canonical);
void ct_graph_add_alias(ct_context *cx, ct_repo_graph *graph, ct_repo *repo, const char *alias);
ct_repo *ct_graph_find(const ct_repo_graph *graph, const char *canonical); /* NULL if absent */
/* The canonical names of those that a name in the settings means. What the project itself sees comes before what
 * other modules' extensions call so. */
ct_list ct_graph_named(ct_context *cx, const ct_repo_graph *graph, const char *name);
/* Whether `names` has it, by any of its own. */
bool ct_repo_is_among(const ct_repo *repo, ct_list names);
/* The module whose extension makes it: "" for the project. */
const char *ct_repo_maker(ct_context *cx, const ct_repo *repo);

#endif
