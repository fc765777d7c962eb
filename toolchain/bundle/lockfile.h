/* Facts from Bazel's lockfile. */
#ifndef CT_BUNDLE_LOCKFILE_H
#define CT_BUNDLE_LOCKFILE_H

#include "bazel/marker.h"

#define CT_LOCKFILE "MODULE.bazel.lock"

typedef struct {
    const char *version;           /* NULL if it has none */
    ct_list registry_urls, hashes; /* in step; the hashes are SHA-256 */
    ct_rule_inputs inputs;         /* of all its extensions */
} ct_lockfile;

ct_lockfile ct_lockfile_parse(ct_context *cx, const char *text);

#endif
