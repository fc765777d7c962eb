#include "base/str.h"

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

/* FNV-1a, then mixed so that its low bits are sound too. */
uint64_t ct_hash(const char *text) {
    uint64_t hash = 0xcbf29ce484222325;
    for (; *text; text++) {
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
    }
    hash = (hash ^ (hash >> 32)) * 0x9e3779b97f4a7c15;
    return hash ^ (hash >> 29);
}
