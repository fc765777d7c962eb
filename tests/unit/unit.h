/* The unit tests' harness. A test is `TEST(what_it_shows) { ... }`, in any file below this directory.
 * Each runs in a process of its own, with a fresh `cx`, inside an empty scratch directory. */
#ifndef UNIT_H
#define UNIT_H

#include "base/buffer.h"
#include "base/list.h"

extern ct_context *cx;
extern const char *scratch; /* the current directory, by its real path */

typedef struct unit_test {
    struct unit_test *next;
    const char *file, *name;
    void (*run)(void);
} unit_test;

void unit_register(unit_test *test);
#define TEST(name)                                                                                                     \
    static void test_##name(void);                                                                                     \
    __attribute__((constructor)) static void register_##name(void) {                                                   \
        static unit_test test = {NULL, __FILE__, #name, test_##name};                                                  \
        unit_register(&test);                                                                                          \
    }                                                                                                                  \
    static void test_##name(void)

/* A failed assertion ends its test. So does a ct_fail. */
_Noreturn void unit_fail(const char *file, int line, const char *format, ...) CT_PRINTF(3, 4);
#define FAIL(...) unit_fail(__FILE__, __LINE__, __VA_ARGS__)
#define ASSERT(condition) ((condition) ? (void)0 : FAIL("not true: %s", #condition))

/* The value that was found comes first. Texts may be NULL. */
#define ASSERT_INT(found, expected) unit_same_int(__FILE__, __LINE__, (long long)(found), (long long)(expected))
#define ASSERT_TEXT(found, expected) unit_same_text(__FILE__, __LINE__, (found), (expected))
#define ASSERT_HAS(found, part) unit_has_part(__FILE__, __LINE__, (found), (part), true)
#define ASSERT_LACKS(found, part) unit_has_part(__FILE__, __LINE__, (found), (part), false)
/* `expected` has the items with | between them. */
#define ASSERT_LIST(found, expected) ASSERT_TEXT(ct_list_join(cx, (found), "|"), (expected))
void unit_same_int(const char *file, int line, long long found, long long expected);
void unit_same_text(const char *file, int line, const char *found, const char *expected);
void unit_has_part(const char *file, int line, const char *found, const char *part, bool wanted);

/* The statement ends in a ct_fail, with that status and a message that has `part`. */
#define ASSERT_FAILS(statement, expected_status, part)                                                                 \
    do {                                                                                                               \
        jmp_buf catcher, *outer = cx->catcher;                                                                         \
        cx->catcher = &catcher;                                                                                        \
        if (setjmp(catcher) == 0) {                                                                                    \
            statement;                                                                                                 \
            FAIL("did not fail: %s", #statement);                                                                      \
        }                                                                                                              \
        cx->catcher = outer;                                                                                           \
        ASSERT_HAS(cx->error, (part));                                                                                 \
        ASSERT_INT(cx->status, (expected_status));                                                                     \
    } while (0)

void put(const char *path, const char *text);        /* writes a file, with its directories */
void put_script(const char *path, const char *body); /* an executable one, for /bin/sh */
const char *text_of(const char *path);
const char *in_scratch(const char *name); /* its absolute path */
ct_buffer buffer_of(const char *text);
ct_list words(const char *text);        /* split at spaces */
ct_list items_of(const char *text);     /* split at | */
ct_list sorted(ct_list list);           /* a copy */
const char *expanded(const char *text); /* with the scratch directory for each ~ */
const char *shown(ct_list list);        /* with | between the items, and ~ for the scratch directory */
ct_list notes_so_far(void);             /* leaves them in the context */
/* Seeded, and rich in the characters that some language treats specially. `banned` ones never occur. */
const char *random_text(const char *banned);

#endif
