/* A bundle as the sources of a packager's recipe. The packager's tool then downloads the files into bundle/files,
 * beside the manifest and the snapshots, which travel with the recipe as bundle.tar. */
#ifndef CT_BUNDLE_SOURCE_LIST_H
#define CT_BUNDLE_SOURCE_LIST_H

#include "base/map.h"
#include "bundle/manifest.h"

/* The files that a list has: those with a URL that needs no credential. */
ct_list ct_source_names(ct_context *cx, const ct_bundle_manifest *manifest);
void ct_source_note_unlisted(ct_context *cx, const ct_bundle_manifest *manifest);
/* Fails for any `format` but conda, easybuild, spack and nix. */
const char *ct_source_list(ct_context *cx, const char *format, const ct_bundle_manifest *manifest,
                           const ct_map *checksums);
/* For `checksums`: the SHA-256 of each file in the bundle `dir` that is named by another hash. */
ct_map ct_source_checksums(ct_context *cx, const char *dir, const ct_bundle_manifest *manifest, ct_list env);

#endif
