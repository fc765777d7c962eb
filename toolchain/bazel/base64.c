#include "bazel/base64.h"

#include <string.h>

ct_buffer ct_base64_decode(ct_context *cx, const char *text) {
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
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
