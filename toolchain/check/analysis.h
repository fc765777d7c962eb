/* Asking Bazel about the targets, and telling the user what it waits for meanwhile. */
#ifndef CT_CHECK_ANALYSIS_H
#define CT_CHECK_ANALYSIS_H

#include "check/actions.h"
#include "check/checker.h"

/* `make_args` is one of bazel/aquery.h. If there is no whole answer, this reports a failure and returns false. */
bool ct_check_query(ct_context *cx, ct_checker *checker, ct_list (*make_args)(ct_context *, ct_list),
                    ct_actions *actions);

#endif
