/* For a target that parses text: include this, and define fuzz(). */
#ifndef FUZZ_H
#define FUZZ_H

#include <stdlib.h>

#include "base/buffer.h"
#include "base/list.h"

static void fuzz(ct_context *cx, ct_buffer input);

static void require(bool condition) {
    if (!condition) {
        abort();
    }
}

static void run(ct_context *cx, void *data) {
    const ct_buffer *input = data;
    fuzz(cx, (ct_buffer){ct_copy(cx, input->data, input->length), input->length, 0});
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    ct_context cx = {0};
    /* A refusal is fine, as long as it says more than what is wrong. */
    require(ct_try(&cx, run, &(ct_buffer){(char *)bytes, size, 0}) == CT_OK || strstr(cx.error, "\n  "));
    ct_context_destroy(&cx);
    return 0;
}

#endif
