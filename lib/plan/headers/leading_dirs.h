/* A driver such as `exec gcc -isystem /sw/include "$@"` puts a directory ahead of all our -isystem ones, where
 * its zlib.h shadows a vendored zlib.h. This finds out whether that happens in a call. */
#ifndef CT_PLAN_HEADERS_LEADING_DIRS_H
#define CT_PLAN_HEADERS_LEADING_DIRS_H

#include "plan/call.h"
#include "plan/headers/include_dirs.h"

/* How many of the directories that we give by -isystem, from the first, must get ahead of the driver's. */
size_t ct_count_shadowed_dirs(ct_context *cx, const ct_call *call, const ct_include_dirs *dirs);

#endif
