/* A bundle, and the build that would use it. */
#ifndef CT_BUNDLE_USE_H
#define CT_BUNDLE_USE_H

#include "bazel/version.h"
#include "bundle/fingerprint.h"

typedef struct {
    const char *dir;
    const ct_bundle_manifest *manifest;
    ct_project_state project;
    ct_bazel_version bazel;
    ct_list registries; /* that the user's flags name */
    bool reads_lockfile;
    ct_list waived;           /* among them NAME@ID, for a snapshot that serves though the project has changed */
    const char *hook;         /* the text of recipes/support/hook.bzl */
    const char *package_path; /* the value of that flag without the bundle */
} ct_bundle_use;

#endif
