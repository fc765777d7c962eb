/* NUL-terminated strings. */
#ifndef CT_BASE_STR_H
#define CT_BASE_STR_H

#include <stdint.h>
#include <string.h>

#include "base/context.h"

/* NULL equals nothing, not even NULL. */
static inline bool ct_equal(const char *a, const char *b) { return a && b && strcmp(a, b) == 0; }
static inline bool ct_has_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}
bool ct_has_suffix(const char *text, const char *suffix);
/* What follows `prefix` in `text`, or NULL if `text` starts otherwise. */
const char *ct_skip_prefix(const char *text, const char *prefix);
char *ct_trim(ct_context *cx, const char *text);
const char *ct_replace(ct_context *cx, const char *text, const char *from, const char *to);
size_t ct_ascii_length(const char *text); /* up to the first other byte */
/* The length of the well-formed UTF-8 character that starts `text`, or 0 if there is none. */
size_t ct_utf8_length(const char *text);
bool ct_is_utf8(const char *text);
uint64_t ct_hash(const char *text); /* quick, and no proof against deliberate collisions */
const char *ct_hex_encode(ct_context *cx, const char *bytes, size_t length);
char *ct_hex_decode(ct_context *cx, const char *digits); /* half as many bytes, and a NUL */

#endif
