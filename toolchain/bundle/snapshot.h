/* A copy of a fetched repository, the same whenever, wherever and by whom it is taken.
 *
 *   listing   a line for each file and symlink
 *   .../      the repository
 *
 * `bazel build //...` passes over a folder named `...`, so a bundle can be in the workspace. */
#ifndef CT_BUNDLE_SNAPSHOT_H
#define CT_BUNDLE_SNAPSHOT_H

#include "base/list.h"

#define CT_SNAPSHOT_LISTING "listing"
#define CT_SNAPSHOT_ROOT "..."

typedef struct {
    const char *repository; /* for messages */
    const char *from;
    ct_list places;      /* of the fetch: a symlink into one is replaced by what it leads to */
    ct_list credentials; /* SOURCE=TEXT: a file that holds one is an error */
    bool is_whole;       /* for a folder of sources: every symlink that leads out is replaced, and empty folders stay */
} ct_snapshot_source;

/* Copies a folder as a snapshot has it, with no symlink that leads out: nothing done to the copy reaches the original.
 */
void ct_snapshot_copy(ct_context *cx, const ct_snapshot_source *source, const char *to);
/* Fills the new folder `dir`, and returns the digest of its listing. */
const char *ct_snapshot_take(ct_context *cx, const ct_snapshot_source *source, const char *dir);

/* The listing of what is in `dir` now. `digest_of` gives a regular file's digest, or NULL if it cannot be read. */
typedef const char *ct_digester(ct_context *cx, void *data, const char *path);
const char *ct_snapshot_list(ct_context *cx, const char *dir, ct_digester *digest_of, void *data);
/* The first path on which two listings differ, or NULL. */
const char *ct_snapshot_difference(ct_context *cx, const char *listing, const char *other);
/* Whether it is git's own folder or Python's bytecode, which hold dates. */
bool ct_snapshot_leaves_out(const char *name);

#endif
