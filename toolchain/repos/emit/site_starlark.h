/* The .bzl files of a repository that an installed library serves. */
#ifndef CT_REPOS_EMIT_SITE_STARLARK_H
#define CT_REPOS_EMIT_SITE_STARLARK_H

#include "libraries/library.h"
#include "repos/emit/site_request.h"

/* Returns whether they define all that is loaded from them. Stand-ins do for the files that are missing. */
bool ct_site_starlark_add(ct_context *cx, ct_draft *draft, const ct_library *library, const ct_site_request *request);

#endif
