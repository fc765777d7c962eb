/* A site's directory that lies inside the workspace holds files that people edit, and Bazel watches none of them.
 * So their contents go into the toolchain's id. */
#ifndef CT_INPUTS_TREE_DIGEST_H
#define CT_INPUTS_TREE_DIGEST_H

#include "inputs/inputs.h"

/* The digests of the files with one of `suffixes` that the workspace has at `paths`. */
const char *ct_tree_digest(ct_context *cx, ct_inputs *inputs, ct_list *notes, const char *workspace, ct_list paths,
                           ct_list suffixes);

#endif
