/* Telling a project's directories from the host's, for a caller such as CMake. Bazel runs a compiler at the top of
 * the sources, but CMake runs it in a build directory beside them, and names them by absolute paths. */
#ifndef CT_PLAN_HEADERS_PROJECT_TREE_H
#define CT_PLAN_HEADERS_PROJECT_TREE_H

#include "base/map.h"
#include "plan/call.h"

/* Starts zeroed but for `call`. */
typedef struct {
    const ct_call *call;
    ct_map verdicts; /* of the directories seen so far */
    ct_map sites;    /* the inodes of those that the site names, once that was needed */
} ct_project_tree;

/* For the real path of a directory that the call names, outside the current one. */
bool ct_project_tree_has(ct_context *cx, ct_project_tree *tree, const char *dir);

#endif
