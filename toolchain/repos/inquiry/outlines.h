/* What the real repositories say of the libraries that the site may serve: which labels other modules ask for, and what
 * a library's own BUILD files and rules are. A source that cannot be had stops nothing. */
#ifndef CT_REPOS_INQUIRY_OUTLINES_H
#define CT_REPOS_INQUIRY_OUTLINES_H

#include "repos/inquiry/asking.h"

/* Asks for what `plan` wants of the modules, or of the other repositories, with `served` in force.
 * Returns whether it has asked. */
bool ct_outlines_find(ct_session *session, const ct_repository_plan *plan, const ct_overrides *served, ct_list flags,
                      bool of_modules);

#endif
