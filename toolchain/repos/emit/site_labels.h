/* Which labels a recipe's patterns stand for. Labels that a project computes, or that one of its dependencies
 * uses, are written nowhere that we read, so the patterns are also filled from what is installed. */
#ifndef CT_REPOS_EMIT_SITE_LABELS_H
#define CT_REPOS_EMIT_SITE_LABELS_H

#include "libraries/library.h"

/* As "//package:name". Some of them may turn out to have nothing that serves them. */
ct_list ct_site_labels(ct_context *cx, ct_library *library, const ct_recipe_target *target);

#endif
