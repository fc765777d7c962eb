/* The repository that an installed library makes.
 *
 *   include/, exec/include/   symlinks to the library's own headers
 *   //:target.*, //:exec.*    one library for each .pc file, or set of libraries
 *   the recipe's labels       aliases of those, and programs, Python packages and the rest */
#ifndef CT_REPOS_EMIT_SITE_REPOSITORY_H
#define CT_REPOS_EMIT_SITE_REPOSITORY_H

#include "libraries/library.h"
#include "repos/emit/site_request.h"

/* A label that nothing serves. */
typedef struct {
    const char *label, *error;
} ct_missing_label;

typedef struct {
    ct_missing_label *items;
    size_t count, capacity;
} ct_missing_labels;

typedef struct {
    ct_tree tree;
    ct_missing_labels lacking;
    size_t asked_and_served; /* labels */
    bool lacks_asked_labels, lacks_symbols;
    ct_list shared_dirs;     /* that hold its shared libraries */
    ct_list library_dirs[2]; /* by role: those that links and programs read, and that may not be watched yet */
    ct_list paths;           /* all that it names of the site */
} ct_site_repository;

ct_site_repository ct_site_repository_make(ct_context *cx, ct_library *library, const ct_site_request *request);

/* Such a label needs no target of a recipe. */
bool ct_is_licence_label(const char *label);

#endif
