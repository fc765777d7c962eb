/* A fetch's own output bases and Bazel servers, which go away afterwards. */
#ifndef CT_FETCH_OWN_SERVER_H
#define CT_FETCH_OWN_SERVER_H

#include "base/list.h"

/* A folder for output bases, by its real path. It is removed with the context, read-only parts and all. */
const char *ct_fetch_scratch(ct_context *cx, ct_list env);
/* For the Bazel server that is about to start in a new output base. The clean-ups stop it, unless the caller has. */
void *ct_fetch_own_server(ct_context *cx, const char *output_base);
void ct_fetch_stop_server(void *server);

#endif
