/* Bazel modules that are installed whole under a prefix's share/bazel, as Debian installs rule sets. */
#ifndef CT_LIBRARIES_RULE_SETS_H
#define CT_LIBRARIES_RULE_SETS_H

#include "libraries/recipe_book.h"
#include "libraries/search_paths.h"

/* The prefixes that may have a share/bazel, in their order. */
ct_list ct_rule_set_prefixes(ct_context *cx, const ct_search_paths *paths);
/* Adds a recipe, named as the module is, for each one that has none. */
void ct_rule_sets_add(ct_context *cx, const ct_search_paths *paths, ct_recipe_book *book);
/* The version that a folder's MODULE.bazel or version.bzl gives. NULL for none, and for the 0.0.0 of an unreleased one.
 */
const char *ct_rule_set_version(ct_context *cx, ct_inputs *inputs, const char *dir);

#endif
