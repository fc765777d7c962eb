/* Base64, as in an integrity hash or a certificate. */
#ifndef CT_BAZEL_BASE64_H
#define CT_BAZEL_BASE64_H

#include "base/buffer.h"

/* It passes over all that is no digit of it. */
ct_buffer ct_base64_decode(ct_context *cx, const char *text);
/* The digits that only `text` decides, if `before` other bytes of a group of three come before it. */
const char *ct_base64_digits(ct_context *cx, const char *text, unsigned before);

#endif
