/* A registry's files under a Bazel older than 7.2, which neither caches them nor says what their hashes are. */
#ifndef CT_CMD_FETCH_REGISTRY_H
#define CT_CMD_FETCH_REGISTRY_H

#include "bundle/harvest.h"

typedef struct {
    ct_list bazel; /* the program and the user's startup options */
    ct_list flags; /* the user's */
    ct_list env;
    const char *scratch;
} ct_registry_fetch;

/* Has Bazel download them again, as repositories of a workspace that has the project's rc files. */
void ct_fetch_registry_files(ct_context *cx, const ct_registry_fetch *fetch, ct_harvest *harvest, ct_list urls);

#endif
