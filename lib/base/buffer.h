/* A growing run of bytes. It starts zeroed, and grows in a context.
 * A copy by value shares storage: read both, but add only to one. */
#ifndef CT_BASE_BUFFER_H
#define CT_BASE_BUFFER_H

#include "base/context.h"

typedef struct {
    char *data; /* NUL-terminated, or NULL while nothing was added */
    size_t length, capacity;
} ct_buffer;

void ct_buffer_add(ct_context *cx, ct_buffer *buffer, const char *bytes, size_t length);
void ct_buffer_put(ct_context *cx, ct_buffer *buffer, const char *text);
void ct_buffer_print(ct_context *cx, ct_buffer *buffer, const char *format, ...) CT_PRINTF(3, 4);
const char *ct_buffer_text(ct_buffer buffer); /* never NULL */

#endif
