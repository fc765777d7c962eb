/* Whether a bundle holds what its manifest says. A file is read only if stat says that it may have changed. */
#ifndef CT_BUNDLE_VERIFY_H
#define CT_BUNDLE_VERIFY_H

#include "base/map.h"
#include "bundle/manifest.h"
#include "inputs/digest_cache.h"

typedef struct {
    const char *dir;
    ct_digest_cache digests;
} ct_verifier;

/* Each check returns what is wrong, as the first two lines of a message, or NULL. */
const char *ct_verify_file(ct_context *cx, ct_verifier *verifier, const ct_bundle_file *file);
const char *ct_verify_snapshot(ct_context *cx, ct_verifier *verifier, const ct_bundle_snapshot *snapshot);

/* Fails at the first fault. `digests` are those that an earlier call returned, or none. */
ct_state ct_verify_bundle(ct_context *cx, const char *dir, const ct_bundle_manifest *manifest, ct_state digests);

#endif
