/* The C and C++ libraries that a repository's real BUILD files declare, as Bazel has evaluated them. */
#ifndef CT_LIBRARIES_OUTLINE_H
#define CT_LIBRARIES_OUTLINE_H

#include "base/list.h"
#include "base/map.h"

/* A cc_library, or an alias of one. */
typedef struct {
    const char *label; /* these two and `deps` as "//package:name" */
    const char *actual;
    ct_list headers; /* each with the ways to #include it, one on a line, the likeliest first */
    ct_list defines;
    ct_list functions;    /* some that its headers declare */
    ct_list deps;         /* those in other repositories start with their canonical names */
    ct_list source_files; /* of one that is only for tests: the paths of its sources and headers */
    bool has_sources, is_always_linked, is_for_tests;
    bool has_open_defines; /* some depend on how the project is built, and are not among `defines` */
} ct_outline_target;

typedef struct {
    ct_outline_target *items;
    size_t count, capacity;
    ct_map by_label;
} ct_outline;

/* An outline is kept as a list of words. */
void ct_outline_put(ct_context *cx, ct_list *words, const ct_outline_target *target);
ct_outline ct_outline_read(ct_context *cx, ct_list words);

/* The library that a label stands for, or NULL. */
const ct_outline_target *ct_outline_find(const ct_outline *outline, const char *label);
/* The canonical names of the other repositories that a target depends on, directly or through its own. */
ct_list ct_outline_needs(ct_context *cx, const ct_outline *outline, const ct_outline_target *target);
/* The macros that depending on a target defines: its own, and those of its deps in the repository for which `counts`
 * holds. A NULL `counts` holds for all. */
ct_list ct_outline_defines(ct_context *cx, const ct_outline *outline, const ct_outline_target *target,
                           bool (*counts)(void *, const ct_outline_target *), void *data);

#endif
