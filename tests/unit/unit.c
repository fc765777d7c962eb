/* usage: unit [PATTERN]
 *
 * Runs the tests whose file or name has PATTERN. Exits with 5 if there are none. */
#include "unit.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/notes.h"
#include "base/path.h"

enum { NONE_SELECTED = 5, SECONDS_FOR_EACH = 60 };

ct_context *cx;
const char *scratch;
static unit_test *first_test, **next_test = &first_test;
static uint32_t seed = 2024;

void unit_register(unit_test *test) {
    *next_test = test;
    next_test = &test->next;
}

void unit_fail(const char *file, int line, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fprintf(stderr, "%s:%d: %s\n", file, line, ct_vformat(cx, format, values));
    va_end(values);
    ct_context_destroy(cx);
    _exit(1);
}

void unit_same_int(const char *file, int line, long long found, long long expected) {
    if (found != expected) {
        unit_fail(file, line, "found %lld, expected %lld", found, expected);
    }
}

static const char *printable(const char *text) { return text ? text : "(NULL)"; }

void unit_same_text(const char *file, int line, const char *found, const char *expected) {
    if (found != expected && !ct_equal(found, expected)) {
        unit_fail(file, line, "\n     found: %s\n  expected: %s", printable(found), printable(expected));
    }
}

void unit_has_part(const char *file, int line, const char *found, const char *part, bool wanted) {
    if (!found || (strstr(found, part) != NULL) != wanted) {
        unit_fail(file, line, "\n     found: %s\n  %s: %s", printable(found), wanted ? "it lacks" : "  it has", part);
    }
}

void put(const char *path, const char *text) {
    ct_dir_make(cx, ct_path_parent(cx, path));
    ct_file_put(cx, path, text);
}

void put_script(const char *path, const char *body) {
    const char *text = CT_CONCAT(cx, "#!/bin/sh\n", body, "\n");
    ct_dir_make(cx, ct_path_parent(cx, path));
    ct_file_write(cx, path, text, strlen(text), O_TRUNC, 0777);
}

const char *text_of(const char *path) {
    ct_buffer text;
    if (!ct_file_read(cx, path, 64 * CT_MIB, &text)) {
        ct_file_fail(cx, "read", path);
    }
    return ct_buffer_text(text);
}

const char *in_scratch(const char *name) { return ct_path_join(cx, scratch, name); }

ct_buffer buffer_of(const char *text) { return (ct_buffer){(char *)text, strlen(text), 0}; }

ct_list words(const char *text) { return ct_list_split(cx, text, " "); }

ct_list items_of(const char *text) { return ct_list_split(cx, text, "|"); }

ct_list sorted(ct_list list) {
    ct_list copy = ct_list_copy(cx, list);
    ct_list_sort(copy);
    return copy;
}

const char *expanded(const char *text) { return ct_replace(cx, text, "~", scratch); }

const char *shown(ct_list list) { return ct_replace(cx, ct_list_join(cx, list, "|"), scratch, "~"); }

static uint32_t next_random(void) {
    seed = seed * 1664525 + 1013904223;
    return seed >> 8;
}

const char *random_text(const char *banned) {
    static const char alphabet[] = "ab/ \t\n\r\\\\\"'$#:%@,=*-{}[]&|;`~!?\x01\x7f\xc3\xa9\xff";
    ct_buffer text = {0};
    for (uint32_t length = next_random() % 12; text.length < length;) {
        const char *pick = &alphabet[next_random() % (sizeof alphabet - 1)];
        if (!strchr(banned, *pick)) {
            ct_buffer_add(cx, &text, pick, 1);
        }
    }
    return ct_buffer_text(text);
}

static void run_in_scratch(ct_context *context, void *test) {
    cx = context;
    scratch = ct_path_real(cx, ct_dir_make_temp(cx, "/tmp", "crosstie-unit-"));
    if (chdir(scratch) != 0) {
        ct_file_fail(cx, "enter", scratch);
    }
    ((unit_test *)test)->run();
}

static bool passes(unit_test *test) {
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        ct_context context = {0};
        alarm(SECONDS_FOR_EACH);
        enum ct_status status = ct_try(&context, run_in_scratch, test);
        if (status != CT_OK) {
            fprintf(stderr, "%s\n", context.error);
        }
        ct_context_destroy(&context);
        exit(status != CT_OK);
    }
    int status;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

int main(int argc, char **argv) {
    const char *pattern = argc > 1 ? argv[1] : "";
    size_t ran = 0, failed = 0;
    for (unit_test *test = first_test; test; test = test->next) {
        if (!strstr(test->file, pattern) && !strstr(test->name, pattern)) {
            continue;
        }
        ran++;
        if (!passes(test)) {
            failed++;
            fprintf(stderr, "FAILED %s: %s\n\n", test->file, test->name);
        }
    }
    printf("unit: %zu passed, %zu failed\n", ran - failed, failed);
    if (!ran) {
        return NONE_SELECTED;
    }
    return failed > 0;
}

ct_list notes_so_far(void) {
    ct_list notes = ct_notes_take(cx);
    ct_notes_add(cx, notes);
    return notes;
}
