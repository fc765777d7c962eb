/* Digests of contents: XXH3, 128 bits. They tell versions of a file apart, and are no defence against a forger. */
#ifndef CT_INPUTS_DIGEST_H
#define CT_INPUTS_DIGEST_H

#include <stdint.h>

#include "base/context.h"

typedef struct {
    uint64_t high, low;
} ct_digest;

ct_digest ct_digest_bytes(const void *bytes, size_t length);
ct_digest ct_digest_string(const char *text);
/* Of the two in this order. */
ct_digest ct_digest_chain(ct_digest first, ct_digest second);
/* False, with errno set, if it cannot be read to its end. Never waits for a FIFO or a device. */
bool ct_digest_file(const char *path, ct_digest *digest);
const char *ct_digest_text(ct_context *cx, ct_digest digest);
/* The text of a file's digest. NULL, with errno set, if it cannot be read. */
const char *ct_digest_file_text(ct_context *cx, const char *path);
static inline bool ct_digest_equal(ct_digest a, ct_digest b) { return a.high == b.high && a.low == b.low; }

#endif
