/* What Bazel's errors say. */
#ifndef CT_BAZEL_ERRORS_H
#define CT_BAZEL_ERRORS_H

#include "base/list.h"

/* How the error of an absent repository starts, before its name. */
#define CT_NEEDED_ERROR "the build needs @"

typedef struct {
    const char *summary;   /* the lines that say most, indented as the cause in a message */
    const char *own_error; /* in the same form, the first that crosstie's Starlark gave; or NULL */
    const char *cure;      /* for an error that is plainly no absent repository's doing; or NULL */

    ct_list failed_fetches;  /* the repositories whose rules failed, by their canonical names */
    ct_list unavailable;     /* those that could not be downloaded, or that nothing declares, by their plain names */
    ct_list needed;          /* the absent repositories that said they are needed */
    ct_list foreign_modules; /* the names in --override_module that are not in the graph */
} ct_bazel_errors;

ct_bazel_errors ct_bazel_errors_read(ct_context *cx, const char *log);

#endif
