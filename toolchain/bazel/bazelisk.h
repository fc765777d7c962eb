/* Bazelisk's conventions: its own options, and the script of a workspace that it runs in Bazel's place. */
#ifndef CT_BAZEL_BAZELISK_H
#define CT_BAZEL_BAZELISK_H

#include "base/list.h"

/* Bazelisk knows an option of its own, such as --strict, only as the first argument. This puts it back there. */
ct_list ct_bazelisk_option_first(ct_context *cx, ct_list command);

/* The folder of that script, relative to the workspace. It is "tools", unless a variable or .bazeliskrc names another.
 */
const char *ct_bazelisk_wrapper_dir(ct_context *cx, const char *workspace_root, ct_list env);
/* A script in `dir`, such as bazel.linux-amd64, that Bazelisk prefers to `bazel` on this machine. NULL if there is
 * none. */
const char *ct_bazelisk_preferred_wrapper(ct_context *cx, const char *dir);

#endif
