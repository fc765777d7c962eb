/* Asking one question of an inquiry, and taking in all that its answer shows. */
#ifndef CT_REPOS_INQUIRY_ASKING_H
#define CT_REPOS_INQUIRY_ASKING_H

#include "repos/inquiry/session.h"

typedef struct {
    ct_bazel_question question;
    bool downloads;
    ct_list flags;      /* optional */
    bool is_only_a_try; /* what fails in it may still be had */
} ct_step;

/* Sets `has_learned` if the graph, the registries or the hooks have changed, so that asking again may get further. */
ct_bazel_answer ct_session_ask(ct_session *session, const ct_overrides *served, ct_step step, bool *has_learned);
/* Has Bazel run the rules of those repositories, again for as long as it finds more to hook. */
void ct_session_fetch(ct_session *session, const ct_overrides *served, ct_list canonicals, ct_step step);
/* Marks what has failed for want of the network. Returns whether any of that is new. */
bool ct_session_learn_unavailable(ct_session *session, const ct_bazel_errors *errors);
/* Whether a flag of the user's overrides it. */
bool ct_session_is_overridden(const ct_session *session, const ct_repo *repo);
_Noreturn void ct_session_refuse(ct_session *session, const ct_bazel_answer *answer);

#endif
