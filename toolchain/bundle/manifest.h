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
    ct_list unpinned_urls; /* those from which a module extension downloads it with no hash */
    ct_list canonical_ids; /* Bazel's hashes of them */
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
    ct_list listings;  /* the folders whose names they read */
    ct_list trees;     /* those that they watch whole */
    ct_list variables; /* that they read */
    ct_list programs;  /* the Pythons that they may have run, by their names on PATH */
    bool counts_paths; /* false in the bundles of a release that passed over each variable with a path */
} ct_fingerprint;

/* A module extension that downloads with no hash. */
typedef struct {
    const char *name;       /* any, that is unique */
    const char *repository; /* that has its file; NULL for the project */
    const char *folder;     /* of a local one, from the workspace; NULL for one that has a snapshot */
    ct_list files;          /* that may define it, in there */
} ct_bundle_extension;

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
    struct {
        ct_bundle_extension *items;
        size_t count, capacity;
    } extensions;
    const char *lockfile_version; /* that the fetching Bazel writes; may be NULL */
} ct_bundle_manifest;

/* Fails for any name that could lead out of the bundle or the workspace. `path` is for messages. */
ct_bundle_manifest ct_bundle_manifest_parse(ct_context *cx, const char *path, ct_buffer text);
/* Sorts first, so the order of adding leaves no trace. Each entry must be there once. */
const char *ct_bundle_manifest_text(ct_context *cx, ct_bundle_manifest *manifest);

bool ct_is_bundle_file_name(const char *name);

/* "it is for zlib, from URL", for a message. */
const char *ct_bundle_origin(ct_context *cx, ct_list repositories, ct_list urls);

#endif
