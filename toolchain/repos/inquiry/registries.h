/* The registries of an inquiry: the user's, and last one of stubs.
 *
 * Bazel stops at the first module that it cannot find. With a stub for each, it selects the versions all the same, and
 * its profile shows which modules it had to take from there. */
#ifndef CT_REPOS_INQUIRY_REGISTRIES_H
#define CT_REPOS_INQUIRY_REGISTRIES_H

#include "repos/inquiry/session.h"

/* `named` are those in the user's flags. Without `may_use_network`, only those that are folders are read. */
void ct_registries_start(ct_session *session, ct_list named, bool may_use_network);
/* Mends what an answer's errors say of the registries. Returns whether there was anything new. */
bool ct_registries_learn(ct_session *session, const ct_bazel_errors *errors);
/* Those that a build with downloads off has to be held to. None where it would read no other anyway. */
ct_list ct_registries_offline(const ct_session *session);

#endif
