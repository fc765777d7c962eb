/* The repository that an unpacked folder makes: symlinks to its files, around those that its rule changes. */
#ifndef CT_REPOS_EMIT_SOURCES_H
#define CT_REPOS_EMIT_SOURCES_H

#include "package/mirror.h"
#include "repos/emit/absent.h"

typedef struct {
    const char *name;
    ct_mirror mirror;
    const char *module_text; /* for when it has no MODULE.bazel; NULL if it needs none */
    bool is_finished;        /* by Bazel, so it needs no file that marks a repository or a package */
    ct_references references;
    const ct_support *support;
} ct_sources_request;

ct_tree ct_sources_repository(ct_context *cx, ct_inputs *inputs, const ct_sources_request *request);

#endif
