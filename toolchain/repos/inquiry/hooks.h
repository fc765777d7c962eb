/* Having a repository's own rule describe it, or make it from a folder. package/hooked.h says why it takes a hook. */
#ifndef CT_REPOS_INQUIRY_HOOKS_H
#define CT_REPOS_INQUIRY_HOOKS_H

#include "repos/inquiry/session.h"

enum ct_task {
    CT_SUPPLY,   /* it unpacks the folder in place of its archive */
    CT_DESCRIBE, /* it reports its attributes, and stops before it downloads */

};

/* The rule of that name does the task whenever Bazel runs it. `name` is the one in the settings, and `dir` its folder.
 */
void ct_hooks_order(ct_session *session, const char *canonical, enum ct_task task, const char *name, const char *dir);
/* Whether its rule was described, and so left unfinished. */
bool ct_hooks_have_stopped(const ct_session *session, const char *canonical);
/* Withdraws the orders to describe, so that what is not served after all can be fetched. */
void ct_hooks_end_describing(ct_session *session);
/* Hooks the rules of a .bzl file, by the path that Bazel has shown. Returns whether that is new. */
bool ct_hooks_add_file(ct_session *session, const char *path);
/* The flags that put the hooked files in force. They go after those of `served`. */
ct_list ct_hooks_flags(ct_session *session, const ct_overrides *served);
/* Takes in what the hooked rules have reported, and hooks those that did not. Returns whether anything is new.
 * Fails if a rule could not make its repository from the folder, unless that was only a try. */
bool ct_hooks_learn(ct_session *session, const ct_bazel_answer *answer, bool is_only_a_try);

#endif
