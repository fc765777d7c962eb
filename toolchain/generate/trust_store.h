/* Making Bazel trust the certificates that the shell's programs trust. Java reads neither SSL_CERT_FILE nor PEM. */
#ifndef CT_GENERATE_TRUST_STORE_H
#define CT_GENERATE_TRUST_STORE_H

#include "generate/run.h"
#include "package/overrides.h"

/* Whether an rc file or the command line gives Java one. */
bool ct_trust_store_is_given(ct_context *cx, const ct_run *run);
/* Adds nothing then, or if no variable names a file of certificates. */
void ct_trust_store_add(ct_context *cx, const ct_run *run, ct_overrides *overrides);
/* Java's JKS format. Empty for a text with no certificate. */
ct_buffer ct_trust_store_of(ct_context *cx, const char *pem);

#endif
