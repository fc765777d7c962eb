/* What a repository rule has read, as Bazel notes it in external/@NAME.marker and in its lockfile. */
#ifndef CT_BAZEL_MARKER_H
#define CT_BAZEL_MARKER_H

#include "base/list.h"

/* A file or folder is named by its absolute path, or as REPOSITORY//PATH, where the main one has no name. */
typedef struct {
    ct_list files;
    ct_list listings; /* folders of which only the names count */
    ct_list trees;
    ct_list variables;
} ct_rule_inputs;

void ct_rule_inputs_extend(ct_context *cx, ct_rule_inputs *inputs, ct_rule_inputs more);
/* Adds those in a marker's text, or in one of its lines. */
void ct_marker_parse(ct_context *cx, const char *text, ct_rule_inputs *inputs);
/* Adds those of a repository. False if Bazel has not finished fetching it. */
bool ct_marker_read(ct_context *cx, const char *output_base, const char *canonical, ct_rule_inputs *inputs);

#endif
