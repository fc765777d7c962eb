/* One piece of work: its memory, its clean-ups and its error.
 *
 * Whatever is allocated from a context lives until ct_context_destroy, so no caller frees anything.
 * ct_fail unwinds to the nearest ct_try, which returns the status; running out of memory is one
 * such failure. */
#ifndef CT_BASE_CONTEXT_H
#define CT_BASE_CONTEXT_H

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define CT_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define CT_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))

/* Also the exit statuses. */
enum ct_status { CT_OK = 0, CT_FAILED = 1, CT_BAD_INPUT = 2 };

typedef struct ct_context {
    struct ct_block *blocks;
    char *spare;
    size_t spare_size;
    struct ct_cleanup *cleanups;
    jmp_buf *catcher;
    enum ct_status status;
    const char *error; /* "thing\n  cause\n  cure" */
    struct {
        const char **items;
        size_t count, capacity;
    } notes, secrets; /* see notes.h and secret.h */
    /* Optional. Once a signal handler has set it, waiting for a process fails, so that the clean-ups run. */
    const volatile sig_atomic_t *interrupted;
    bool (*has_pending_signal)(void); /* optional: the same, for a program that blocks its signals */
    /* Optional. Called once for a process with a time limit that keeps us waiting. */
    void (*on_long_wait)(struct ct_context *, const char *command, unsigned time_limit);
    int probe_group; /* optional: the process group that processes with a time limit join */
} ct_context;

enum ct_status ct_try(ct_context *cx, void (*work)(ct_context *, void *), void *data);
/* ct_try in a context of its own, whose memory is given back at once. A failure's text is left in cx->error. */
enum ct_status ct_try_apart(ct_context *cx, void (*work)(ct_context *, void *), void *data);
_Noreturn void ct_fail(ct_context *cx, enum ct_status status, const char *format, ...) CT_PRINTF(3, 4);
bool ct_is_interrupted(const ct_context *cx);
void ct_fail_if_interrupted(ct_context *cx);

/* Clean-ups run last first, before the memory goes. They must not fail. */
void ct_defer(ct_context *cx, void (*cleanup)(void *), void *data);
void ct_clean_up(ct_context *cx); /* runs those so far */
/* Runs those that were added since cx->cleanups was `mark`. */
void ct_clean_up_since(ct_context *cx, const struct ct_cleanup *mark);
void ct_context_destroy(ct_context *cx);

void *ct_alloc(ct_context *cx, size_t size) __attribute__((returns_nonnull)); /* zeroed */
#define CT_NEW(cx, type) ((type *)ct_alloc((cx), sizeof(type)))
/* Returns an array with room for `needed` items that starts with the `count` given ones. */
void *ct_grow(ct_context *cx, void *items, size_t count, size_t *capacity, size_t needed, size_t item_size);

/* For any struct with `items`, `count` and `capacity`: adds a copy of the value to its end. */
#define CT_PUSH(cx, array, ...)                                                                                        \
    ((array)->items = ct_grow((cx), (array)->items, (array)->count, &(array)->capacity, (array)->count + 1,            \
                              sizeof *(array)->items),                                                                 \
     (array)->items[(array)->count] = (__VA_ARGS__), (void)(array)->count++)
/* Declares `name` and points it to each item of such a struct in turn. */
#define CT_EACH_ITEM(type, name, array)                                                                                \
    for (const type *name = (array).items; name && name < (array).items + (array).count; name++)

char *ct_copy(ct_context *cx, const char *text, size_t length);
char *ct_format(ct_context *cx, const char *format, ...) CT_PRINTF(2, 3);
char *ct_vformat(ct_context *cx, const char *format, va_list values) CT_PRINTF(2, 0);

#endif
