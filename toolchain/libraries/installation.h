/* One installed copy of a library. Its headers say which copy it is, and all else is looked for beside them first:
 * headers of one version must not meet the library of another. */
#ifndef CT_LIBRARIES_INSTALLATION_H
#define CT_LIBRARIES_INSTALLATION_H

#include "libraries/recipe.h"
#include "libraries/search_paths.h"

typedef struct {
    const char *include_dir; /* NULL if there is none */
    const char *prefix;      /* NULL where the folders have no such layout */
    ct_list library_dirs;    /* under that prefix */
    ct_list pc_dirs;         /* where its own .pc files would be */
} ct_installation;

ct_installation ct_installation_find(ct_context *cx, const ct_search_paths *paths, const ct_recipe *recipe);
/* What that looked for, and where. */
const char *ct_installation_search_text(ct_context *cx, const ct_search_paths *paths, const ct_recipe *recipe);
/* The version that its headers or its .pc file give, or NULL. */
const char *ct_installation_version(ct_context *cx, const ct_search_paths *paths, const ct_installation *installation,
                                    ct_recipe_version where);

/* The header by which a recipe's library is found, or NULL. */
const char *ct_telling_header(const ct_recipe *recipe);

#endif
