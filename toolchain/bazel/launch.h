/* Finding Bazel, and the startup options that select our toolchain. */
#ifndef CT_BAZEL_LAUNCH_H
#define CT_BAZEL_LAUNCH_H

#include "bazel/rc_reader.h"
#include "inputs/which.h"

/* `named` is the value of --bazel, or NULL. If there is no Bazel, the first returns NULL and the second fails. */
const char *ct_bazel_look_for(ct_context *cx, ct_lookup lookup, const char *named);
const char *ct_bazel_find(ct_context *cx, ct_lookup lookup, const char *named);

/* Watches the files by which Bazelisk and the installer's script choose a version. */
void ct_bazel_watch_version_files(ct_context *cx, ct_inputs *inputs, const char *workspace_root, ct_list env);

/* Whether the command builds nothing. Those have to work outside a workspace, and with a broken toolchain. */
bool ct_bazel_needs_no_toolchain(ct_list args);
/* Fails for startup options under which Bazel would ignore our toolchain. */
void ct_bazel_refuse_bypass(ct_context *cx, const ct_rc *rc, ct_list startup, bool forces);

/* Writes an rc file at `path` with the lines `ours`. Returns `startup`, changed so that Bazel reads that file, and
 * not the package's, even if the project imports the package's. */
ct_list ct_bazel_startup_with_rc(ct_context *cx, const ct_rc *rc, ct_list startup, const char *ours, const char *path);

/* The startup options that make Bazel read our bazelrc, to go before the user's `startup`. */
ct_list ct_bazel_rc_options(ct_context *cx, const ct_invocation *invocation, const ct_workspace *workspace,
                            const ct_rc *rc, ct_list startup, bool forces);

#endif
