/* The graph of modules, before crosstie replaces any: the versions that Bazel selects, and where each comes from. */
#ifndef CT_REPOS_INQUIRY_MODULES_H
#define CT_REPOS_INQUIRY_MODULES_H

#include "repos/inquiry/session.h"

/* Also makes those under repositories.sources, and describes those that the site may serve. */
void ct_modules_find(ct_session *session);
/* The question that makes Bazel select the modules, and no more. */
ct_bazel_question ct_modules_question(const ct_session *session);
/* Adds the modules that Bazel has selected since the question of that number. Returns whether any is new. */
bool ct_modules_learn(ct_session *session, unsigned since);

#endif
