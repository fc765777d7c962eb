/* Adding to a bundle, so that it is valid at every moment.
 *
 * Bazel downloads into a cache under .partial/ in the bundle, which an interrupted fetch leaves for the next. Files
 * move from there into place, and the manifest is replaced last. */
#ifndef CT_FETCH_BUNDLE_WRITER_H
#define CT_FETCH_BUNDLE_WRITER_H

#include "base/map.h"
#include "bundle/manifest.h"
#include "bundle/snapshot.h"

typedef struct {
    const char *dir;
    const char *cache; /* for Bazel's --repository_cache; it starts with all that the bundle has */
    ct_bundle_manifest manifest;
    ct_map positions;    /* of the manifest's files, by name */
    ct_map fingerprints; /* a set of their digests */
    ct_map digests_now;  /* of those that it had at the start, from ct_fingerprint_digests */
} ct_bundle_writer;

/* Makes the bundle if there is none, locks it until the clean-ups run, and moves what is damaged to a folder beside it.
 */
ct_bundle_writer ct_bundle_writer_open(ct_context *cx, const char *dir);
/* Moves a file from the cache into the bundle, and returns its entry, which holds until the next call.
 * NULL if neither has it. */
ct_bundle_file *ct_bundle_writer_add_file(ct_context *cx, ct_bundle_writer *store, const char *name);
/* The hashes of the canonical ids under which Bazel has put that file in the cache. */
ct_list ct_bundle_writer_canonical_ids(ct_context *cx, const ct_bundle_writer *store, const char *name);
/* The names of the files that the cache has by SHA-256. */
ct_list ct_bundle_writer_cached_names(ct_context *cx, const ct_bundle_writer *store);
/* `snapshot` needs its repository, URLs, platform and version of Bazel. */
void ct_bundle_writer_add_snapshot(ct_context *cx, ct_bundle_writer *store, const ct_snapshot_source *source,
                                   ct_bundle_snapshot snapshot, const ct_fingerprint *fingerprint);
void ct_bundle_writer_save(ct_context *cx, ct_bundle_writer *store);
/* Removes the cache, and what an interrupted fetch left outside the manifest. */
void ct_bundle_writer_finish(ct_context *cx, const ct_bundle_writer *store);

#endif
