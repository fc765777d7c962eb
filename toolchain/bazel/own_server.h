/* A Bazel server of crosstie's own, in a new output base that goes away with the context's clean-ups.
 *
 * There every repository rule runs, and is logged. And the user's own server keeps its analysis and what it has
 * fetched. */
#ifndef CT_BAZEL_OWN_SERVER_H
#define CT_BAZEL_OWN_SERVER_H

#include "bazel/client.h"
#include "bazel/version.h"
#include "bazel/workspace_log.h"

typedef struct {
    const char *scratch;     /* by its real path; free for the owner's files too */
    const char *output_base; /* in it */
    ct_list flags;           /* optional: for every question */
    ct_bazel_records records;
} ct_own_server;

/* Bazel itself starts with the first question. */
ct_own_server *ct_own_server_make(ct_context *cx, ct_list env);
ct_list ct_own_server_startup_options(ct_context *cx, const ct_own_server *server);
/* `client`, asking that server. */
ct_bazel_client ct_own_server_client(ct_context *cx, ct_own_server *server, ct_bazel_client client,
                                     ct_bazel_version bazel);
void ct_own_server_stop(const ct_own_server *server);

/* The folder of a fetched repository. */
const char *ct_bazel_repository_dir(ct_context *cx, const char *output_base, const char *canonical);
/* What repository rules and extensions did during all the questions so far. */
ct_rule_events ct_own_server_events(ct_context *cx, const ct_own_server *server);
/* The URLs of the registry files that Bazel asked for during the question of that number, found or not. Bazel reads
 * a module's source.json only at the version that it has selected, and only once for each server. */
ct_list ct_own_server_registry_reads(ct_context *cx, const ct_own_server *server, unsigned question);

#endif
