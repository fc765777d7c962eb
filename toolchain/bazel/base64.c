#include "bazel/base64.h"

#include <string.h>

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

ct_buffer ct_base64_decode(ct_context *cx, const char *text) {
    ct_buffer bytes = {0};
    unsigned bits = 0, count = 0;
    for (; *text; text++) {
        const char *digit = strchr(alphabet, *text);
        if (!digit) {
            continue;
        }
        bits = (bits << 6 | (unsigned)(digit - alphabet)) & 0xffff;
        count += 6;
        if (count >= 8) {
            count -= 8;
            ct_buffer_add(cx, &bytes, &(char){(char)(bits >> count)}, 1);
        }
    }
    return bytes;
}

const char *ct_base64_digits(ct_context *cx, const char *text, unsigned before) {
    ct_buffer digits = {0};
    unsigned bits = 0, count = before * 8 % 6;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bits = (bits << 8 | *at) & 0xffff;
        for (count += 8; count >= 6; count -= 6) {
            ct_buffer_add(cx, &digits, &alphabet[bits >> (count - 6) & 0x3f], 1);
        }
    }
    return ct_buffer_text(digits) + (before != 0);
}
