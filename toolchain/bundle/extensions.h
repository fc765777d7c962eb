/* Serving what module extensions download with no hash.
 *
 * Bazel evaluates an extension even when all its repositories are overridden, and looks in its cache only for a file
 * whose hash it is told. So the extension runs through a hook that tells it: see package/hooked.h. */
#ifndef CT_BUNDLE_EXTENSIONS_H
#define CT_BUNDLE_EXTENSIONS_H

#include "bundle/use.h"
#include "package/overrides.h"

/* After the snapshots, since a module that has such an extension is one of them. */
void ct_bundle_serve_extensions(ct_context *cx, const ct_bundle_use *use, const char *package_dir,
                                ct_overrides *served);

#endif
