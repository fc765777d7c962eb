/* The general rule for a library that has no recipe: it is found by its name, and held against its real BUILD files
 * where those are known. The result is a recipe like any other. */
#ifndef CT_LIBRARIES_MATCH_H
#define CT_LIBRARIES_MATCH_H

#include "libraries/library.h"
#include "libraries/outline.h"

typedef struct {
    const char *name;   /* of the repository */
    const char *pinned; /* these three may be NULL */
    const char *alias, *url;
    ct_list labels;     /* that are asked of it */
    ct_outline outline; /* empty if its BUILD files cannot be had */
} ct_match_request;

/* Each key (see packages.h) that a repository's library may go by, the surest first. `labels` and `outline` play no
 * part. */
ct_list ct_match_keys(ct_context *cx, const ct_match_request *request);
/* NULL if nothing that is installed has such a name. */
ct_recipe *ct_match_library(ct_context *cx, ct_site_search *search, const ct_match_request *request);

#endif
