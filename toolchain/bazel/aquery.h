/* Reading `bazel aquery --output=textproto`, one record at a time: the whole can be hundreds of megabytes. */
#ifndef CT_BAZEL_AQUERY_H
#define CT_BAZEL_AQUERY_H

#include <stdio.h>

#include "base/list.h"

enum ct_aquery_kind { CT_AQUERY_OTHER, CT_AQUERY_ACTION, CT_AQUERY_TARGET, CT_AQUERY_PATH_FRAGMENT };

typedef struct {
    enum ct_aquery_kind kind;
    const char *id;    /* of a target, or of an action's target; never NULL */
    const char *label; /* of a target or path fragment */

    /* Of an action. */
    const char *mnemonic;      /* never NULL */
    ct_list arguments;         /* without response files */
    const char *configuration; /* its id; never NULL */
    ct_list env;
    ct_list interpreters; /* that its template would start Python with */
    bool is_python_stub;
} ct_aquery_record;

/* Bazel's arguments, after any startup options, for the C++ and Python actions that `targets` need. */
ct_list ct_aquery_args(ct_context *cx, ct_list flags, ct_list targets);
/* The same for an answer whose path fragments name the shared libraries that Bazel passes by -l. */
ct_list ct_aquery_library_args(ct_context *cx, ct_list flags, ct_list targets);
/* False at the end of the stream. */
bool ct_aquery_next(ct_context *cx, FILE *stream, ct_aquery_record *record);

#endif
