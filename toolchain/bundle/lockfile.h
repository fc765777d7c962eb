/* Facts from the files that Bazel writes while it fetches.  */
#ifndef CT_BUNDLE_LOCKFILE_H
#define CT_BUNDLE_LOCKFILE_H

#include "base/list.h"

#define CT_LOCKFILE "MODULE.bazel.lock"

/* What a repository rule or a module extension depends on. */
typedef struct {
    ct_list files; /* relative to the workspace */
    ct_list variables;
} ct_rule_inputs;

typedef struct {
    const char *version;           /* NULL if it has none */
    ct_list registry_urls, hashes; /* in step; the hashes are SHA-256 */
    ct_rule_inputs inputs;         /* of all its extensions */
} ct_lockfile;

ct_lockfile ct_lockfile_parse(ct_context *cx, const char *text);
/* Adds those in a repository's marker, which is external/@NAME.marker in the output base. */
void ct_marker_parse(ct_context *cx, const char *text, ct_rule_inputs *inputs);
/* The registry files that a JSON profile shows Bazel asking for, found or not. */
ct_list ct_profile_registry_urls(ct_context *cx, const char *text);

#endif
