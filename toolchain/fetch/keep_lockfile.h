/* Undoing what a fetch's own Bazel writes to MODULE.bazel.lock, and nothing else. The user may change that file during
 * a long fetch, by `git pull` or by a build in another shell.
 *
 * Bazel writes it only after its build has finished, and its build events say when that was. So the last version that
 * is older than that is the user's. */
#ifndef CT_FETCH_KEEP_LOCKFILE_H
#define CT_FETCH_KEEP_LOCKFILE_H

#include "bazel/client.h"

/* Runs a `build`, as ct_bazel_ask does. `scratch` is for the build events. If `written` is not NULL, it gets the
 * lockfile's text as Bazel left it. */
ct_bazel_answer ct_build_keeping_lockfile(ct_context *cx, const ct_bazel_client *client, ct_bazel_question question,
                                          const char *lockfile, const char *scratch, const char **written);

#endif
