/* A stray header is one of a hidden family that a compile read all the same, say by its absolute path. */
#ifndef CT_PLAN_HEADERS_STRAY_H
#define CT_PLAN_HEADERS_STRAY_H

#include "plan/headers/include_dirs.h"
#include "plan/headers/preprocess_again.h"

/* Fails if one of `headers` is stray, or if the compile failed for lack of a hidden one. The headers have their
 * real paths, and not a view's. Adds the directories that it learns of to dirs->by_inode. */
void ct_stray_check(ct_context *cx, const ct_compile *compile, ct_include_dirs *dirs, ct_list headers);

#endif
