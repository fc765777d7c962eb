/* What must reach neither the package, which remote execution uploads, nor a bundle, nor a log.
 *
 * A secret is known by its shape, as a URL's password is, or by where it came from: once a context has learned the
 * value of NPM_TOKEN, that text is a secret wherever it turns up. */
#ifndef CT_BASE_SECRET_H
#define CT_BASE_SECRET_H

#include "base/list.h"

/* Learns the secrets in each NAME=VALUE, which may be a variable or a flag. */
void ct_secrets_learn(ct_context *cx, ct_list entries);
/* Learns one value. `source` is for messages. A short or common word is passed over, since innocent text has it too. */
void ct_secret_add(ct_context *cx, const char *source, const char *value);
/* SOURCE=VALUE for each that was learned. */
ct_list ct_known_secrets(ct_context *cx);
bool ct_has_known_secret(ct_context *cx, const char *text);

/* For NAME=VALUE, by shape alone: whether the name looks like a secret's, or the value holds a login or the like. */
bool ct_is_secret(ct_context *cx, const char *entry);
/* By shape, or because it holds one that was learned. */
bool ct_reveals_secret(ct_context *cx, const char *entry);
/* For NAME=VALUE: false for a secret of either kind, and for a value that we cannot account for. */
bool ct_is_harmless(ct_context *cx, const char *entry);

/* Any text, with <hidden> for each known secret, for a URL's user and query, and for the value of a variable or option
 * that holds a secret. */
const char *ct_hide_secrets(ct_context *cx, const char *text);

#endif
