/* Whether a bundle holds what its manifest says. A file is read only if stat says that it may have changed. */
#ifndef CT_BUNDLE_VERIFY_H
#define CT_BUNDLE_VERIFY_H

#include "base/map.h"
#include "bundle/manifest.h"

typedef struct {
    const char *dir;
    ct_map known;     /* digests by stat key */
    ct_buffer record; /* the same, of the files that were looked at */
    bool has_read;    /* a file that was not known */
} ct_verifier;

/* `record` is that of an earlier verifier, or empty. */
ct_verifier ct_verifier_make(ct_context *cx, const char *dir, const char *record);
/* These return what is wrong, as the first two lines of a message, or NULL. */
const char *ct_verify_file(ct_context *cx, ct_verifier *verifier, const ct_bundle_file *file);
const char *ct_verify_snapshot(ct_context *cx, ct_verifier *verifier, const ct_bundle_snapshot *snapshot);

/* Fails at the first fault. Keeps its record in the file `record_path`, if it may write there. */
void ct_verify_bundle(ct_context *cx, const char *dir, const ct_bundle_manifest *manifest, const char *record_path);

#endif
