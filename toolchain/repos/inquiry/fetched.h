/* The repositories that the inquiry's Bazel has fetched by itself: from the network, --distdir or a bundle. */
#ifndef CT_REPOS_INQUIRY_FETCHED_H
#define CT_REPOS_INQUIRY_FETCHED_H

#include "repos/inquiry/session.h"

/* Whether its own rule has ended well, and no stand-in has its place. */
bool ct_has_fetched(const ct_session *session, const char *canonical);
/* Keeps, as its `asking`, those of a repository's Starlark files that have one of `spellings`. */
void ct_fetched_keep_asking(ct_session *session, ct_repo *repo, ct_list spellings);
/* Does that for what has been fetched since the last call, since it asks as much of a replaced repository as the
 * project does. Returns whether any of it names another repository. */
bool ct_fetched_read_new(ct_session *session);

#endif
