/* What must reach neither the package, which remote execution uploads, nor a log. */
#ifndef CT_BASE_SECRET_H
#define CT_BASE_SECRET_H

#include "base/list.h"

/* For NAME=VALUE: whether the name looks like a secret's, or the value holds what ct_hide_secrets would hide. */
bool ct_is_secret(ct_context *cx, const char *entry);
/* Stricter than the opposite of that: it is false too for a value that we cannot account for. */
bool ct_is_harmless(ct_context *cx, const char *entry);
/* Any text, with <hidden> for a URL's user and query, and for the value of a variable or option that holds a secret. */
const char *ct_hide_secrets(ct_context *cx, const char *text);

#endif
