/* What Bazel's errors say about repositories. */
#ifndef CT_REPOS_BAZEL_ERRORS_H
#define CT_REPOS_BAZEL_ERRORS_H

#include "base/list.h"

/* How the error of an absent repository starts, before its name. */
#define CT_NEEDED_ERROR "the build needs @"

/* The repositories and modules that it could not download, or that nothing declares. By their plain names. */
ct_list ct_errors_unavailable(ct_context *cx, const char *errors);
/* The absent repositories that said they are needed. */
ct_list ct_errors_needed(ct_context *cx, const char *errors);
/* The names in --override_module that are not in the graph. */
ct_list ct_errors_foreign_modules(ct_context *cx, const char *errors);
/* What to do about an error that is plainly no absent repository's doing, or else `otherwise`. */
const char *ct_errors_cure(const char *errors, const char *otherwise);
/* The lines that say most, indented as the cause in a message. */
const char *ct_errors_summary(ct_context *cx, const char *errors);

#endif
