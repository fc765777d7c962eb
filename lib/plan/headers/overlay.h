/* clang's virtual file system, which covers the hidden families of directories that have no view. */
#ifndef CT_PLAN_HEADERS_OVERLAY_H
#define CT_PLAN_HEADERS_OVERLAY_H

#include "plan/headers/include_dirs.h"

/* The file's text, or NULL if there is nothing to cover. */
const char *ct_overlay_text(ct_context *cx, const ct_include_dirs *dirs);
/* Adds nothing if there is nothing to cover. */
void ct_overlay_add(ct_context *cx, ct_plan *plan, const ct_include_dirs *dirs, ct_list *flags);

#endif
