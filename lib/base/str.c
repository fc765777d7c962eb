#include "base/str.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/buffer.h"

bool ct_has_suffix(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

const char *ct_skip_prefix(const char *text, const char *prefix) {
    return ct_has_prefix(text, prefix) ? text + strlen(prefix) : NULL;
}

char *ct_trim(ct_context *cx, const char *text) {
    text += strspn(text, " \t\r\n");
    size_t length = strlen(text);
    while (length && strchr(" \t\r\n", text[length - 1])) {
        length--;
    }
    return ct_copy(cx, text, length);
}

const char *ct_replace(ct_context *cx, const char *text, const char *from, const char *to) {
    ct_buffer replaced = {0};
    for (const char *at; (at = strstr(text, from)); text = at + strlen(from)) {
        ct_buffer_add(cx, &replaced, text, (size_t)(at - text));
        ct_buffer_put(cx, &replaced, to);
    }
    ct_buffer_put(cx, &replaced, text);
    return replaced.data;
}

size_t ct_ascii_length(const char *text) {
    size_t length = 0;
    while (text[length] && (unsigned char)text[length] < 0x80) {
        length++;
    }
    return length;
}

size_t ct_utf8_length(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return bytes[0] ? 1 : 0;
    }
    size_t length = 2 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & (0xffU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return bytes[0] >= 0xc0 && code >= least[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

bool ct_is_utf8(const char *text) {
    text += ct_ascii_length(text);
    for (size_t length; (length = ct_utf8_length(text));) {
        text += length;
    }
    return !*text;
}

/* FNV-1a, then mixed so that its low bits are sound too. */
uint64_t ct_hash(const char *text) {
    uint64_t hash = 0xcbf29ce484222325;
    for (; *text; text++) {
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
    }
    hash = (hash ^ (hash >> 32)) * 0x9e3779b97f4a7c15;
    return hash ^ (hash >> 29);
}

const char *ct_hex_encode(ct_context *cx, const char *bytes, size_t length) {
    char *digits = ct_alloc(cx, 2 * length + 1);
    for (size_t i = 0; i < length; i++) {
        snprintf(digits + 2 * i, 3, "%02x", (unsigned char)bytes[i]);
    }
    return digits;
}

char *ct_hex_decode(ct_context *cx, const char *digits) {
    char *bytes = ct_alloc(cx, strlen(digits) / 2 + 1);
    for (size_t i = 0; digits[2 * i] && digits[2 * i + 1]; i++) {
        bytes[i] = (char)strtoul((char[]){digits[2 * i], digits[2 * i + 1], 0}, NULL, 16);
    }
    return bytes;
}
