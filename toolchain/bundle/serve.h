/* Making Bazel take its downloads from a bundle, and from nowhere else. */
#ifndef CT_BUNDLE_SERVE_H
#define CT_BUNDLE_SERVE_H

#include "bazel/version.h"
#include "bundle/fingerprint.h"
#include "package/overrides.h"

typedef struct {
    const char *dir;
    const ct_bundle_manifest *manifest;
    ct_project_state project;
    ct_bazel_version bazel;
    ct_list registries; /* that the user's flags name */
    bool reads_lockfile;
    ct_list waived; /* repositories whose snapshot serves whatever the project declares */
} ct_bundle_use;

/* Fails if there is no bundle in `dir`. */
ct_bundle_manifest ct_bundle_read(ct_context *cx, ct_inputs *inputs, const char *dir);
/* A message if the last fetch into it did not finish, or NULL. */
const char *ct_bundle_unfinished(ct_context *cx, ct_inputs *inputs, const char *dir);
ct_overrides ct_bundle_serve(ct_context *cx, const ct_bundle_use *use, const char *package_dir);
/* The flags for just the snapshots that fit the project as it is, and that none of its folders replaces. */
ct_list ct_bundle_snapshot_flags(ct_context *cx, const ct_bundle_use *use);
/* `flags` without the snapshots of what `others` override. Order is not enough: --override_repository beats
 * --override_module wherever it stands. */
ct_list ct_bundle_give_way(ct_context *cx, ct_list flags, ct_list others);
/* The variables that keep git, pip, curl and their like off the network. */
ct_list ct_bundle_offline_env(ct_context *cx);
/* The folder of a file in Bazel's repository cache. */
const char *ct_cache_entry(ct_context *cx, const char *file_name);

#endif
