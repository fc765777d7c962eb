/* What it takes to compile and link against a part of an installed library: one package, or some libraries by name.
 * A library is given by its path, since a -L would also change where all the others are found. */
#ifndef CT_LIBRARIES_LINK_UNIT_H
#define CT_LIBRARIES_LINK_UNIT_H

#include "libraries/installation.h"

typedef struct ct_link_unit {
    const char *name;
    const char *failure; /* why it cannot be used, or NULL */
    ct_list defines, linkopts;
    ct_list cflags;       /* the others: each with its value, if any, on a second line */
    ct_list required;     /* the names of the packages that it links, or was built against */
    ct_list include_dirs; /* that neither the compiler nor the library's own headers cover */
    ct_list library_dirs; /* that the loader does not search */
    ct_list shared_dirs;  /* that hold its shared libraries */
    struct {
        const struct ct_link_unit **items;
        size_t count, capacity;
    } deps;
} ct_link_unit;

typedef struct {
    const ct_search_paths *paths;
    ct_installation installation;
    bool is_static;

    ct_map units; /* by the path of a .pc file, or the names of libraries */
    /* Thousands of names are tried, so these are made once, when first needed. */
    ct_list own_pc_names, all_pc_dirs;
    ct_map own_pc_set, by_pc_name;
    bool is_listed;
    size_t depth; /* of the chain of Requires that is being followed */
} ct_link_units;

/* The names of the .pc files in the installation's folders. */
ct_list ct_link_units_pc_names(ct_context *cx, ct_link_units *units);
/* NULL if the installation has no such package. */
const ct_link_unit *ct_link_unit_of_pc(ct_context *cx, ct_link_units *units, const char *name);
/* A name may have wildcards. Those in `optional` are linked where they are installed. */
const ct_link_unit *ct_link_unit_of_libraries(ct_context *cx, ct_link_units *units, ct_list names, ct_list optional);

#endif
