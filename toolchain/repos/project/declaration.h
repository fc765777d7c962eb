/* How the project declares each of its repositories. */
#ifndef CT_REPOS_PROJECT_DECLARATION_H
#define CT_REPOS_PROJECT_DECLARATION_H

#include "base/list.h"
#include "base/map.h"

typedef struct {
    const char *label; /* of a file of the project's */
    const char *path;  /* in the repository */
} ct_linked_file;

typedef struct {
    ct_linked_file *items;
    size_t count, capacity;
} ct_linked_files;

typedef struct {
    const char *name;
    bool is_module;
    bool is_bazels_own;     /* Bazel declares it, and not the project */
    bool downloads;         /* or is otherwise not at hand */
    const char *url;        /* its last, which is usually not a mirror; or NULL */
    const char *pinned;     /* the version; NULL for a commit, or where none is given */
    const char *local_path; /* of one that is a folder */
    const char *strip_prefix;
    const char *build_file_content;
    ct_linked_files links;        /* with the BUILD file */
    ct_linked_files system_links; /* for when the library is the site's */
    ct_list patches;              /* labels */
    unsigned patch_strip;
    const char *unsupported; /* an attribute that changes the files in a way that we cannot, or NULL */
} ct_declaration;

typedef struct {
    ct_list names;
    ct_map by_name;    /* also by a module's repo_name */
    ct_list own_names; /* the project's own */
} ct_declarations;

/* In these three, the first declaration of a name stands. */

/* From `bazel query --output=build`. */
void ct_declarations_add_query(ct_context *cx, ct_declarations *all, const char *text);
/* From the root MODULE.bazel. */
void ct_declarations_add_modules(ct_context *cx, ct_declarations *all, const char *text);
/* From any Starlark: the project's own name and, with `downloads`, the calls that plainly download or name a folder. */
void ct_declarations_add_text(ct_context *cx, ct_declarations *all, const char *text, bool downloads);
const ct_declaration *ct_declaration_of(const ct_declarations *all, const char *name); /* NULL if there is none */

#endif
