/* A bundle as one tar file, whose bytes depend only on the bundle's names and contents. */
#ifndef CT_BUNDLE_PACK_H
#define CT_BUNDLE_PACK_H

#include "bundle/manifest.h"

/* The path of GNU tar. Fails if there is none, or if `file` cannot be the packed form of `dir`. */
const char *ct_bundle_find_packer(ct_context *cx, const char *dir, const char *file, ct_list env);
/* The archive's top folder is `bundle`. `left_out` are names under files/. */
void ct_bundle_pack(ct_context *cx, const char *tar, const char *dir, const ct_bundle_manifest *manifest,
                    ct_list left_out, const char *file);

#endif
