/* A recipe, with what the site has of its library. */
#ifndef CT_LIBRARIES_LIBRARY_H
#define CT_LIBRARIES_LIBRARY_H

#include "libraries/link_unit.h"
#include "libraries/python_packages.h"
#include "probe/site.h"

/* What all recipes look in. */
typedef struct {
    ct_inputs *inputs;
    const ct_site *site;
    ct_search_paths paths[2];   /* by role */
    ct_python_packages *python; /* asked when first needed */
} ct_site_search;

typedef struct {
    const ct_recipe *recipe;
    ct_site_search *search;
    ct_link_units units[2]; /* by role */
    const char *version;    /* NULL if it is not known */
    const char *folder;     /* of a recipe that is one */
    const char *missing;    /* why it does not count as installed, or NULL */
    const char *fault;      /* an error, if it is installed but cannot be used */
} ct_library;

/* What serves one of a recipe's targets. */
typedef struct {
    const char *failure;      /* why nothing does, or NULL */
    const ct_link_unit *unit; /* NULL for one that links nothing */
    const char *python_include, *python_metadata;
    const char *program;
} ct_resolved_target;

ct_site_search ct_site_search_start(ct_context *cx, const ct_prober *prober, const ct_site *site);
const ct_python_packages *ct_site_search_python(ct_context *cx, ct_site_search *search);

/* It is installed if its headers are, and the first of its targets. */
ct_library *ct_library_find(ct_context *cx, ct_site_search *search, const ct_recipe *recipe, bool is_static);
ct_resolved_target ct_library_resolve(ct_context *cx, ct_library *library, enum ct_role role,
                                      const ct_recipe_target *target, ct_list captures);
/* Whether its headers are under one of `prefixes`; or else its folder, its program or its Python. */
bool ct_library_is_under(ct_context *cx, ct_library *library, ct_list prefixes);
/* Where a program of the library finds its own shared libraries. */
ct_list ct_library_loader_dirs(ct_context *cx, const ct_library *library, const char *program);

#endif
