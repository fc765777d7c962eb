/* Finding a workspace's output base without asking Bazel, which would start a server. */
#ifndef CT_WATCH_OUTPUT_BASE_H
#define CT_WATCH_OUTPUT_BASE_H

#include "bazel/rc_reader.h"

/* The one that `startup` or the rc files name. Otherwise all that it may be: where bazel-out leads, and those in
 * Bazel's usual folders that say they are this workspace's. */
ct_list ct_output_bases(ct_context *cx, const char *workspace_root, const ct_rc *rc, ct_list startup, ct_list env);

#endif
