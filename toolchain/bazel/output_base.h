/* Finding a workspace's output base without asking Bazel, which would start a server. */
#ifndef CT_BAZEL_OUTPUT_BASE_H
#define CT_BAZEL_OUTPUT_BASE_H

#include "bazel/rc_reader.h"

/* The one that `startup` or the rc files name, or that bazel-out leads to, or else the one in Bazel's usual folders
 * that says it is this workspace's. NULL if there is none yet. */
const char *ct_bazel_output_base(ct_context *cx, const char *workspace_root, const ct_rc *rc, ct_list startup,
                                 ct_list env);

#endif
