#include "base/buffer.h"

#include <string.h>

void ct_buffer_add(ct_context *cx, ct_buffer *buffer, const char *bytes, size_t length) {
    buffer->data = ct_grow(cx, buffer->data, buffer->length, &buffer->capacity, buffer->length + length + 1, 1);
    memcpy(buffer->data + buffer->length, bytes, length);
    buffer->length += length;
    buffer->data[buffer->length] = '\0';
}

void ct_buffer_put(ct_context *cx, ct_buffer *buffer, const char *text) {
    ct_buffer_add(cx, buffer, text, strlen(text));
}

void ct_buffer_print(ct_context *cx, ct_buffer *buffer, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *text = ct_vformat(cx, format, values);
    va_end(values);
    ct_buffer_put(cx, buffer, text);
}

const char *ct_buffer_text(ct_buffer buffer) { return buffer.data ? buffer.data : ""; }
