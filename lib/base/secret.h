/* What must reach neither the package, which remote execution uploads, nor a log. */
#ifndef CT_BASE_SECRET_H
#define CT_BASE_SECRET_H

#include "base/list.h"

/* For NAME=VALUE: whether the name looks like a secret's, or the value holds a URL with credentials. */
bool ct_is_secret(ct_context *cx, const char *entry);

#endif
