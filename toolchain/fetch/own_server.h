/* Running Bazel for a fetch: in folders that go away afterwards, and with no credential in what the user sees. */
#ifndef CT_FETCH_OWN_SERVER_H
#define CT_FETCH_OWN_SERVER_H

#include "base/list.h"

/* A folder for output bases, by its real path. It is removed with the context, read-only parts and all. */
const char *ct_fetch_scratch(ct_context *cx, ct_list env);
/* For the Bazel server that is about to start in a new output base. The clean-ups stop it, unless the caller has. */
void *ct_fetch_own_server(ct_context *cx, const char *output_base);
void ct_fetch_stop_server(void *server);
/* Notes a file's contents, or its absence. ct_fetch_restore brings that back, and so do the clean-ups. */
typedef struct ct_kept_file ct_kept_file;
ct_kept_file *ct_fetch_keep(ct_context *cx, const char *path, const char *scratch);
void ct_fetch_restore(void *kept);

/* Prints on standard error, without `credentials` and what looks like one. */
void ct_fetch_print(ct_context *cx, const char *text, ct_list credentials);

#endif
