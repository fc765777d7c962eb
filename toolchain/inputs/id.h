/* The ids that name components and generations. */
#ifndef CT_INPUTS_ID_H
#define CT_INPUTS_ID_H

#include "base/context.h"

/* A name-based UUID: the same for the same text, on any machine. */
const char *ct_id_of(ct_context *cx, const char *text);

#endif
