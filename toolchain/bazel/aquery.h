/* Reading `bazel aquery --output=textproto`, one record at a time: the whole can be hundreds of megabytes. */
#ifndef CT_BAZEL_AQUERY_H
#define CT_BAZEL_AQUERY_H

#include <stdio.h>

#include "base/list.h"
#include "settings/workspace.h"

enum ct_aquery_kind {
    CT_AQUERY_OTHER,
    CT_AQUERY_ACTION,
    CT_AQUERY_TARGET,
    CT_AQUERY_PATH_FRAGMENT,
    CT_AQUERY_ARTIFACT
};

typedef struct {
    enum ct_aquery_kind kind;
    const char *id;          /* of a target, or of an action's target; never NULL */
    const char *label;       /* of a target or path fragment */
    const char *fragment_id; /* an artifact's path, or a path fragment's parent */

    /* Of an action. */
    const char *mnemonic; /* never NULL */
    ct_list arguments;    /* without response files */
    ct_list command;      /* with them */
    ct_list output_ids;
    const char *configuration; /* its id; never NULL */
    ct_list env;
    ct_list interpreters; /* that its template would start Python with */
    bool is_python_stub;
} ct_aquery_record;

/* aquery prints nothing for targets with no action of the kind asked for. This adds one of ours that always
 * has such an action, so that an empty answer means a failure. */
ct_list ct_targets_with_canary(ct_context *cx, const ct_workspace *workspace, ct_list targets);

/* The arguments of `aquery`, for the C++ and Python actions that `targets` need. */
ct_list ct_aquery_args(ct_context *cx, ct_list targets);
/* The arguments for an answer whose path fragments name the shared libraries that Bazel passes by -l. */
ct_list ct_aquery_library_args(ct_context *cx, ct_list targets);
/* The arguments for the compiles of C and its kin. */
ct_list ct_aquery_compile_args(ct_context *cx, ct_list targets);
/* The arguments, with artifacts, for the actions that have an output whose path matches `pattern`. */
ct_list ct_aquery_output_args(ct_context *cx, ct_list targets, const char *pattern);
/* False at the end of the stream. */
bool ct_aquery_next(ct_context *cx, FILE *stream, ct_aquery_record *record);

#endif
