/* The secrets that a fetch must keep out of its bundle and its output. They join those that the context knows. */
#ifndef CT_FETCH_CREDENTIALS_H
#define CT_FETCH_CREDENTIALS_H

#include "base/list.h"

/* The passwords in the text of a .netrc file. */
ct_list ct_netrc_passwords(ct_context *cx, const char *text);
/* Learns the secrets in the files that Bazel, git and pip take logins from. `env` is that of repository rules. */
void ct_credentials_learn(ct_context *cx, ct_list env);

/* SOURCE=TEXT for each known secret, as it is and as a rule may have encoded it: for a URL, or in base64. */
ct_list ct_credential_spellings(ct_context *cx);

#endif
