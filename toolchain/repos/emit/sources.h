/* The repository that an unpacked folder makes: symlinks to its files, under what the project adds to them. */
#ifndef CT_REPOS_EMIT_SOURCES_H
#define CT_REPOS_EMIT_SOURCES_H

#include "inputs/inputs.h"
#include "repos/emit/absent.h"
#include "repos/emit/patch.h"

typedef struct {
    const char *name, *dir;
    ct_tree added; /* the project's files, which win over those of the patches, and these over the folder's own */
    ct_patched patched;
    ct_references references;
    const ct_support *support;
} ct_sources_request;

ct_tree ct_sources_repository(ct_context *cx, ct_inputs *inputs, const ct_sources_request *request);

#endif
