/* Making Bazel take its downloads from a bundle, and from nowhere else. */
#ifndef CT_BUNDLE_SERVE_H
#define CT_BUNDLE_SERVE_H

#include "bundle/use.h"
#include "package/overrides.h"

/* Fails if there is no bundle in `dir`. */
ct_bundle_manifest ct_bundle_read(ct_context *cx, ct_inputs *inputs, const char *dir);
/* A message if the last fetch into it did not finish, or NULL. */
const char *ct_bundle_unfinished(ct_context *cx, ct_inputs *inputs, const char *dir);
ct_overrides ct_bundle_serve(ct_context *cx, const ct_bundle_use *use, const char *package_dir);

/* `flags` without the snapshots of what `others` override. Order is not enough: --override_repository beats
 * --override_module wherever it stands. */
ct_list ct_bundle_give_way(ct_context *cx, ct_list flags, ct_list others);

/* The folder of a file in Bazel's repository cache. */
const char *ct_cache_entry(ct_context *cx, const char *file_name);

#endif
