#include "base/context.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 256 * 1024 };

/* AddressSanitizer sees an overflow only at the end of a block. */
#ifndef BLOCK_FOR_EACH
#define BLOCK_FOR_EACH 0
#endif

struct ct_block {
    struct ct_block *next;
    max_align_t data[];
};

struct ct_cleanup {
    struct ct_cleanup *next;
    void (*run)(void *);
    void *data;
};

enum ct_status ct_try(ct_context *cx, void (*work)(ct_context *, void *), void *data) {
    jmp_buf here;
    jmp_buf *outer = cx->catcher;
    cx->catcher = &here;
    if (setjmp(here) == 0) {
        work(cx, data);
        cx->status = CT_OK;
    }
    cx->catcher = outer;
    return cx->status;
}

enum ct_status ct_try_apart(ct_context *cx, void (*work)(ct_context *, void *), void *data) {
    ct_context own = {.interrupted = cx->interrupted, .secrets = cx->secrets};
    own.secrets.capacity = own.secrets.count; /* an addition must not write to the shared items */
    enum ct_status status = ct_try(&own, work, data);
    if (status != CT_OK) {
        cx->error = ct_copy(cx, own.error, strlen(own.error));
    }
    ct_context_destroy(&own);
    return status;
}

static _Noreturn void unwind(ct_context *cx, enum ct_status status, const char *error) {
    cx->status = status;
    cx->error = error;
    longjmp(*cx->catcher, 1);
}

void ct_fail(ct_context *cx, enum ct_status status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *error = ct_vformat(cx, format, values);
    va_end(values);
    unwind(cx, status, error);
}

bool ct_is_interrupted(const ct_context *cx) {
    return (cx->interrupted && *cx->interrupted) || (cx->has_pending_signal && cx->has_pending_signal());
}

void ct_fail_if_interrupted(ct_context *cx) {
    if (ct_is_interrupted(cx)) {
        unwind(cx, CT_FAILED, "interrupted");
    }
}

void ct_defer(ct_context *cx, void (*cleanup)(void *), void *data) {
    struct ct_cleanup *entry = CT_NEW(cx, struct ct_cleanup);
    *entry = (struct ct_cleanup){cx->cleanups, cleanup, data};
    cx->cleanups = entry;
}

void ct_clean_up_since(ct_context *cx, const struct ct_cleanup *mark) {
    for (; cx->cleanups && cx->cleanups != mark; cx->cleanups = cx->cleanups->next) {
        cx->cleanups->run(cx->cleanups->data);
    }
}

void ct_clean_up(ct_context *cx) { ct_clean_up_since(cx, NULL); }

void ct_context_destroy(ct_context *cx) {
    ct_clean_up(cx);
    while (cx->blocks) {
        struct ct_block *next = cx->blocks->next;
        free(cx->blocks);
        cx->blocks = next;
    }
    *cx = (ct_context){0};
}

static char *add_block(ct_context *cx, size_t size) {
    struct ct_block *block = size < SIZE_MAX / 2 ? calloc(1, sizeof *block + size) : NULL;
    if (!block) {
        unwind(cx, CT_FAILED, "out of memory");
    }
    block->next = cx->blocks;
    cx->blocks = block;
    return (char *)block->data;
}

void *ct_alloc(ct_context *cx, size_t size) {
    if (size > BLOCK_SIZE / 2 || BLOCK_FOR_EACH) {
        return add_block(cx, size);
    }
    size = (size / alignof(max_align_t) + 1) * alignof(max_align_t);
    if (size > cx->spare_size) {
        cx->spare = add_block(cx, BLOCK_SIZE);
        cx->spare_size = BLOCK_SIZE;
    }
    void *memory = cx->spare;
    cx->spare += size;
    cx->spare_size -= size;
    return memory;
}

void *ct_grow(ct_context *cx, void *items, size_t count, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity) {
        return items;
    }
    *capacity = needed > 2 * *capacity + 4 ? needed : 2 * *capacity + 4;
    void *grown = ct_alloc(cx, *capacity * item_size);
    return count ? memcpy(grown, items, count * item_size) : grown;
}

char *ct_copy(ct_context *cx, const char *text, size_t length) {
    return memcpy(ct_alloc(cx, length + 1), text, length);
}

char *ct_vformat(ct_context *cx, const char *format, va_list values) {
    va_list again;
    va_copy(again, values);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = ct_alloc(cx, size);
    vsnprintf(text, size, format, values);
    return text;
}

char *ct_format(ct_context *cx, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = ct_vformat(cx, format, values);
    va_end(values);
    return text;
}
