/* What `crosstie repos` would find, as part of `crosstie check`. */
#ifndef CT_CHECK_NEEDED_REPOSITORIES_H
#define CT_CHECK_NEEDED_REPOSITORIES_H

#include "check/checker.h"

/* Bazel stops at the first repository that fails. With `has_failed`, this analyses again to name them all. */
void ct_check_repositories(ct_context *cx, ct_checker *checker, bool has_failed);

#endif
