#include "bundle/verify.h"

#include <errno.h>

#include "base/file.h"
#include "base/path.h"
#include "bundle/snapshot.h"
#include "inputs/digest.h"

enum { RECORD_LIMIT = 256 * CT_MIB };

static const char *digest_of(ct_context *cx, void *data, const char *path) {
    ct_verifier *verifier = data;
    return ct_digest_cache_get(cx, &verifier->digests, path);
}

const char *ct_verify_file(ct_context *cx, ct_verifier *verifier, const ct_bundle_file *file) {
    const char *path = CT_CONCAT(cx, verifier->dir, "/" CT_BUNDLE_FILES "/", file->name);
    const char *digest = digest_of(cx, verifier, path);
    if (ct_equal(digest, file->digest)) {
        return NULL;
    }
    const char *fault = "has changed";
    if (!digest) {
        fault = errno == ENOENT ? "is missing" : ct_format(cx, "cannot be read (%s)", strerror(errno));
    }
    ct_list urls = file->urls.count ? file->urls : file->registry_urls;
    return ct_format(cx, "%s %s\n  %s", path, fault, ct_bundle_origin(cx, file->repositories, urls));
}

static bool has_digest(ct_context *cx, const char *text, const char *digest) {
    return ct_equal(ct_digest_text(cx, ct_digest_string(text)), digest);
}

const char *ct_verify_snapshot(ct_context *cx, ct_verifier *verifier, const ct_bundle_snapshot *snapshot) {
    const char *dir = CT_CONCAT(cx, verifier->dir, "/" CT_BUNDLE_SNAPSHOTS "/", snapshot->name);
    const char *found = ct_snapshot_list(cx, dir, digest_of, verifier);
    if (has_digest(cx, found, snapshot->digest)) {
        return NULL;
    }
    const char *path = dir, *listing_path = ct_path_join(cx, dir, CT_SNAPSHOT_LISTING);
    ct_buffer listing;
    if (ct_can_be_read_again(listing_path) && ct_file_read(cx, listing_path, RECORD_LIMIT, &listing) &&
        has_digest(cx, ct_buffer_text(listing), snapshot->digest)) {
        const char *name = ct_snapshot_difference(cx, ct_buffer_text(listing), found);
        path = CT_CONCAT(cx, dir, "/" CT_SNAPSHOT_ROOT "/", name ? name : "");
    }
    return ct_format(cx, "%s %s\n  %s", path, ct_path_exists(path) ? "has changed" : "is missing",
                     ct_bundle_origin(cx, CT_LIST(snapshot->repository), snapshot->urls));
}

static void refuse(ct_context *cx, const char *fault) {
    if (fault) {
        ct_fail(cx, CT_BAD_INPUT, "%s\n  restore it, or run `crosstie fetch` again", fault);
    }
}

ct_state ct_verify_bundle(ct_context *cx, const char *dir, const ct_bundle_manifest *manifest, ct_state digests) {
    ct_verifier verifier = {dir, ct_digest_cache_make(cx, digests)};
    CT_EACH_ITEM(ct_bundle_file, file, manifest->files) {
        refuse(cx, ct_verify_file(cx, &verifier, file));
    }
    CT_EACH_ITEM(ct_bundle_snapshot, snapshot, manifest->snapshots) {
        refuse(cx, ct_verify_snapshot(cx, &verifier, snapshot));
    }
    return verifier.digests.used;
}
