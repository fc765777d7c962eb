/* When what Bazel said about the repositories still holds. */
#ifndef CT_REPOS_INQUIRY_ID_H
#define CT_REPOS_INQUIRY_ID_H

#include "repos/inquiry.h"

/* An id of all that `answers` depend on. WORKSPACE may load from a local repository, and only they name those. */
const char *ct_inquiry_id(ct_context *cx, const ct_inquiry *inquiry, const ct_planner *planner,
                          const ct_repo_facts *facts);

#endif
