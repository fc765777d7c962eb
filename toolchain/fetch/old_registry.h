/* A registry's files under a Bazel older than 7.2, which neither caches them nor says what their hashes are. */
#ifndef CT_FETCH_OLD_REGISTRY_H
#define CT_FETCH_OLD_REGISTRY_H

#include "bazel/client.h"
#include "fetch/harvest.h"

/* Has Bazel download them again, as repositories of a workspace that has the project's rc files. */
void ct_fetch_registry_files(ct_context *cx, ct_bazel_client bazel, const char *scratch, ct_harvest *harvest,
                             ct_list urls);

#endif
