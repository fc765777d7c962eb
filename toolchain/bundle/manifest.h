/* What a bundle holds.
 *
 *   manifest.yaml
 *   files/sha256-HEX      a download, named by the hash that Bazel asks for
 *   snapshots/NAME-ID/    a repository that Bazel's cache cannot give: see snapshot.h
 *
 * A reader passes over keys that it does not know, so only a change of meaning needs a new format. */
#ifndef CT_BUNDLE_MANIFEST_H
#define CT_BUNDLE_MANIFEST_H

#include "base/buffer.h"
#include "base/list.h"

#define CT_MANIFEST_FILE "manifest.yaml"
#define CT_BUNDLE_FILES "files"
#define CT_BUNDLE_SNAPSHOTS "snapshots"
#define CT_BUNDLE_PARTIAL ".partial" /* there until a fetch has finished */

enum { CT_MANIFEST_LIMIT = 64 * 1024 * 1024 };

typedef struct {
    const char *name;   /* ALGORITHM-HEX */
    const char *digest; /* ours, which is quicker to check */
    ct_list repositories, urls;
    ct_list registry_urls; /* those at which a registry has it */
    ct_list canonical_ids; /* Bazel's hashes of them */
    bool any_url;          /* the id that Bazel derives from the URLs is not among them */
} ct_bundle_file;

typedef struct {
    const char *name; /* of its folder */
    const char *repository;
    const char *digest;   /* of its listing */
    const char *bazel;    /* the major version, where Bazel made up the repository's name; otherwise NULL */
    const char *platform; /* of the fetch, where a program such as pip chose the files; otherwise NULL */
    ct_list urls;
    ct_list fingerprints; /* the digests of those under which it was fetched */
} ct_bundle_snapshot;

/* A state of the project: see fingerprint.h. */
typedef struct {
    const char *digest;
    const char *only;  /* the one repository that it speaks for, or NULL for all */
    ct_list files;     /* that repository rules read, relative to the workspace */
    ct_list variables; /* that they read */
} ct_fingerprint;

typedef struct {
    struct {
        ct_bundle_file *items;
        size_t count, capacity;
    } files;
    struct {
        ct_bundle_snapshot *items;
        size_t count, capacity;
    } snapshots;
    struct {
        ct_fingerprint *items;
        size_t count, capacity;
    } fingerprints;
    const char *lockfile_version; /* that the fetching Bazel writes; may be NULL */
} ct_bundle_manifest;

/* Fails for any name that could lead out of the bundle or the workspace. `path` is for messages. */
ct_bundle_manifest ct_bundle_manifest_parse(ct_context *cx, const char *path, ct_buffer text);
/* Sorts first, so the order of adding leaves no trace. Each entry must be there once. */
const char *ct_bundle_manifest_text(ct_context *cx, ct_bundle_manifest *manifest);

bool ct_is_bundle_file_name(const char *name);
bool ct_is_repository_name(const char *name);
/* "it is for zlib, from URL", for a message. */
const char *ct_bundle_origin(ct_context *cx, ct_list repositories, ct_list urls);

#endif
