/* Learning the hashes of files that Bazel has downloaded without one: a module extension's, and a registry's before
 * Bazel 7.2. Bazel downloads them again, with the user's mirrors and logins. */
#ifndef CT_FETCH_DOWNLOAD_AGAIN_H
#define CT_FETCH_DOWNLOAD_AGAIN_H

#include "bazel/own_server.h"

#define CT_DOWNLOAD_AGAIN_PATH "share/crosstie/recipes/support/download_again.bzl"

/* For each URL its name in the cache, or "" if there is no such file. `bazel` asks `server`, and `bzl` is the text of
 * CT_DOWNLOAD_AGAIN_PATH. */
ct_list ct_download_again(ct_context *cx, const ct_bazel_client *bazel, const ct_own_server *server, const char *bzl,
                          ct_list urls);

#endif
