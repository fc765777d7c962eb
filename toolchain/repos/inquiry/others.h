/* The repositories that are no modules: those of WORKSPACE, and of module extensions. */
#ifndef CT_REPOS_INQUIRY_OTHERS_H
#define CT_REPOS_INQUIRY_OTHERS_H

#include "repos/inquiry/session.h"

/* Also makes those under repositories.sources, describes those that the site may serve, and finds those that
 * `absent: auto` covers. At its end Bazel has accepted the whole plan. */
void ct_others_find(ct_session *session);

#endif
