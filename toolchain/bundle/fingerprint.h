/* Whether a project still declares a repository as it did when the snapshot was taken.
 *
 * Bazel runs no rule for an overridden repository, so after a change of commit or patch it would build the old
 * snapshot without a word. Nor can it be asked: `mod show_repo` runs every module extension, which needs the network.
 * So a fingerprint is a digest of all that can reach one: WORKSPACE and MODULE.bazel, the files that their labels
 * lead to, the files, folders and variables that repository rules read, and the version of any Python that they ran.
 * Comments and spacing do not count.
 *
 * A repository that one call declares with nothing but literals has a narrower digest, without the plain calls that
 * declare others.
 *
 * Bundles store these digests: a change to how they are made needs a new key in the manifest. */
#ifndef CT_BUNDLE_FINGERPRINT_H
#define CT_BUNDLE_FINGERPRINT_H

#include "bundle/manifest.h"
#include "inputs/inputs.h"

typedef struct {
    ct_inputs *inputs;
    const char *root;
    ct_list env;                /* as repository rules get it */
    ct_list folders;            /* NAME=PATH of the repositories that a flag or a setting takes from a folder */
    const char *platform;       /* on which Bazel runs, such as linux-x86_64 */
    ct_map *starlark, *answers; /* they start empty, and keep what several fingerprints would read or ask again */
    const char *bundle;         /* its folder, which may lie in the workspace */
} ct_project_state;

/* The digest that `fingerprint` has now. */
const char *ct_fingerprint_digest(ct_context *cx, const ct_project_state *project, const ct_fingerprint *fingerprint);
/* From the stored digest of each of the manifest's to the one that it has now. */
ct_map ct_fingerprint_digests(ct_context *cx, const ct_project_state *project, const ct_bundle_manifest *manifest);
/* The value for `only`, if one call with nothing but literals declares the repository with one of `urls`. */
const char *ct_fingerprint_only(ct_context *cx, const ct_project_state *project, const char *repository, ct_list urls);

#endif
