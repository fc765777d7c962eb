/* Keeping a build off the network. Bazel's own flag stops only its own downloads, and not those of git or pip. */
#ifndef CT_BAZEL_DOWNLOADS_OFF_H
#define CT_BAZEL_DOWNLOADS_OFF_H

#include "bazel/version.h"

/* The variables that keep git, pip, curl and their like off the network. */
ct_list ct_downloads_off_env(ct_context *cx);
/* Bazel's flag, and those variables for repository rules. */
ct_list ct_downloads_off_flags(ct_context *cx, ct_bazel_version bazel);
/* Those flags, with the way to `registries` left open. Bazel 8.7 reads a registry through --repo_env's proxies. */
ct_list ct_downloads_off_but_registries(ct_context *cx, ct_bazel_version bazel, ct_list registries, ct_list env);

#endif
