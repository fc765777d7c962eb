#include "unit.h"

#include <stdalign.h>

static void fail_twice(ct_context *context, void *depth) {
    if ((*(int *)depth)++ == 0) {
        ASSERT_INT(ct_try(context, fail_twice, depth), CT_BAD_INPUT);
        ct_fail(context, CT_FAILED, "outer, after %s", context->error);
    }
    ct_fail(context, CT_BAD_INPUT, "inner");
}

TEST(a_failure_unwinds_to_the_nearest_try) {
    ASSERT_INT(ct_try(cx, fail_twice, &(int){0}), CT_FAILED);
    ASSERT_TEXT(cx->error, "outer, after inner");
}

static ct_list cleaned;

static void record(void *name) { ct_list_add(cx, &cleaned, name); }

static void defer_two(ct_context *context, void *unused) {
    (void)unused;
    ct_defer(context, record, "first");
    ct_defer(context, record, "second");
}

TEST(clean_ups_run_once_and_last_first) {
    ct_context own = {0};
    ASSERT_INT(ct_try(&own, defer_two, NULL), CT_OK);
    ASSERT_LIST(cleaned, "");
    ct_clean_up(&own);
    ct_context_destroy(&own);
    ASSERT_LIST(cleaned, "second|first");
}

TEST(memory_is_zeroed_and_aligned) {
    for (size_t size = 1; size < 1000000; size *= 3) {
        char *memory = ct_alloc(cx, size);
        ASSERT_INT((uintptr_t)memory % alignof(max_align_t), 0);
        ASSERT(memory[0] == 0 && memory[size - 1] == 0);
        memset(memory, 1, size);
    }
    ASSERT_FAILS(ct_alloc(cx, SIZE_MAX / 2), CT_FAILED, "out of memory");
}

TEST(an_array_keeps_its_items_as_it_grows) {
    struct {
        int *items;
        size_t count, capacity;
    } numbers = {0};
    for (int i = 0; i < 100; i++) {
        CT_PUSH(cx, &numbers, i);
    }
    int expected = 0;
    CT_EACH_ITEM(int, number, numbers) {
        ASSERT_INT(*number, expected++);
    }
    ASSERT_INT(expected, 100);
}

static void fail_with_text(ct_context *own, void *data) {
    ASSERT(own != data);
    ct_fail(own, CT_BAD_INPUT, "%s", "gone with its context");
}

TEST(work_apart_leaves_its_error_behind) {
    ASSERT_INT(ct_try_apart(cx, fail_with_text, cx), CT_BAD_INPUT);
    ASSERT_TEXT(cx->error, "gone with its context");
}
