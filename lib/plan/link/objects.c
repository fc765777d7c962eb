#define _GNU_SOURCE /* NOLINT: for memfd_create and memmem */
#include "plan/link/objects.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "cc/args.h"

enum { BIG_FILE = 96 * 1024 };

/* An object, an archive, or a linker flag that groups them: none changes what the call means to us. */
static bool is_inert(const char *line, size_t length) {
    const char *end = line + length;
    if (*line == '-') {
        return ct_has_prefix(line, "-Wl,-") &&
               (ct_has_prefix(end - 8, "-archive\n") || ct_has_prefix(end - 4, "-lib\n"));
    }
    return *line != '@' && length > 3 &&
           ((end[-2] == '.' && (end[-1] == 'o' || end[-1] == 'a')) || ct_has_prefix(end - 3, ".lo"));
}

static void unmap(void *text) { munmap(((ct_buffer *)text)->data, ((ct_buffer *)text)->length); }

/* Mapped, since reading it would cost as much as all else that we do. The last page must have room for a NUL. */
static const ct_buffer *map_if_big(ct_context *cx, const char *path) {
    ct_buffer *text = CT_NEW(cx, ct_buffer);
    struct stat info;
    if (stat(path, &info) != 0 || info.st_size < BIG_FILE || info.st_size > 16 * CT_MIB || info.st_size % 4096 == 0) {
        return NULL;
    }
    int file = open(path, O_RDONLY | O_CLOEXEC);
    text->length = (size_t)info.st_size;
    text->data = mmap(NULL, text->length, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (text->data == MAP_FAILED) {
        return NULL;
    }
    ct_defer(cx, unmap, text);
    return text;
}

struct span {
    const char *from, *to;
};

/* After a quote or a space, a line may no longer be one argument. Eight scans by memchr beat one by strcspn. */
static const char *end_of_plain_text(const ct_buffer *text) {
    const char *end = text->data + text->length;
    for (const char *special = "\"'\\ \t\r\f\v"; *special; special++) {
        const char *found = memchr(text->data, *special, (size_t)(end - text->data));
        end = found ? found : end;
    }
    return end;
}

/* Adds a file to `prebuilt` unless Bazel compiled it. Most lines start as the last such one did, up to `known`. */
static void sort_file(ct_context *cx, struct span line, struct span *known, ct_list *prebuilt) {
    size_t length = (size_t)(line.to - line.from), known_length = (size_t)(known->to - known->from);
    if (*line.from == '-' || (known_length && length > known_length && !memcmp(line.from, known->from, known_length))) {
        return;
    }
    const char *dir = memmem(line.from, length, CT_BAZELS_OBJECTS, strlen(CT_BAZELS_OBJECTS));
    if (dir) {
        *known = (struct span){line.from, dir + strlen(CT_BAZELS_OBJECTS)};
    } else {
        ct_list_add(cx, prebuilt, ct_copy(cx, line.from, length));
    }
}

static struct span longest_inert_run(ct_context *cx, const ct_buffer *whole, ct_list *prebuilt) {
    const char *text = whole->data, *plain_end = end_of_plain_text(whole), *run = NULL;
    struct span longest = {text, text}, known = longest;
    for (const char *line = text, *end; (end = memchr(line, '\n', (size_t)(plain_end - line))); line = end + 1) {
        if (end - text < 8 || !is_inert(line, (size_t)(end - line))) {
            run = NULL;
            continue;
        }
        sort_file(cx, (struct span){line, end}, &known, prebuilt);
        if (!run) {
            run = end + 1; /* not the first line itself, which may be the value of an option */
        } else if (end + 1 - run > longest.to - longest.from) {
            longest = (struct span){run, end + 1};
        }
    }
    return longest;
}

/* linker.c has to see each --start-lib if the link may choose a linker that lacks it. Bazel puts that choice last. */
static bool needs_other_linkers_archives(const char *text, struct span run) {
    const char *rest = run.to - 1;
    bool may_choose = strstr(rest, "\n-fuse-ld=") || strstr(rest, "\n--ld-path=") || strstr(rest, "\n-B");
    return may_choose && strstr(text, "-Wl,--start-lib\n");
}

/* A file with no name needs no removing, so the wrapper can exec the link. NULL where there are none. */
static const char *write_nameless(ct_context *cx, const ct_plan *plan, struct span run) {
#ifdef MFD_CLOEXEC
    /* By our number, not by "self": a driver may start its own programs without our files. */
    const char *pid = plan->runs_here && !plan->keeps_files ? ct_path_link(cx, "/proc/self") : NULL;
    int made = pid ? memfd_create(CT_OBJECT_LIST, 0) : -1;
    if (made < 0) {
        return NULL;
    }
    /* A script may redirect the low numbers, and the shell takes those from 10 for itself. */
    enum { HIGH_FILE = 53 };
    bool is_whole = write(made, run.from, (size_t)(run.to - run.from)) == run.to - run.from;
    int file = is_whole ? fcntl(made, F_DUPFD, HIGH_FILE) : -1;
    close(made);
    if (file == HIGH_FILE) {
        return CT_CONCAT(cx, "/proc/", pid, CT_OPEN_OBJECT_LIST "53");
    }
    if (file >= 0) {
        close(file);
    }
#else
    (void)cx, (void)plan, (void)run;
#endif
    return NULL;
}

ct_list ct_objects_set_aside(ct_context *cx, ct_plan *plan, ct_list args) {
    const ct_buffer *text = args.count == 1 && *args.items[0] == '@' ? map_if_big(cx, args.items[0] + 1) : NULL;
    if (!text) {
        return args;
    }
    struct span run = longest_inert_run(cx, text, &plan->set_aside_prebuilt);
    if (run.from == run.to || needs_other_linkers_archives(text->data, run)) {
        return args;
    }
    plan->set_aside = (ct_buffer){.data = text->data + (run.from - text->data), .length = (size_t)(run.to - run.from)};
    const char *list = write_nameless(cx, plan, run);
    if (!list) {
        list = ct_plan_lone_file(cx, plan, CT_OBJECT_LIST);
        ct_file_write(cx, list, run.from, (size_t)(run.to - run.from), O_APPEND, 0666);
    }
    ct_list rest = ct_split_response(cx, ct_copy(cx, text->data, (size_t)(run.from - text->data)));
    ct_list_add(cx, &rest, CT_CONCAT(cx, "@", list));
    ct_list_extend(cx, &rest, ct_split_response(cx, CT_CONCAT(cx, run.to)));
    ct_plan_note(cx, plan, "moves object files to a response file: the command is too long");
    return rest;
}
