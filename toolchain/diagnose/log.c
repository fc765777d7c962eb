#include "diagnose/log.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <unistd.h>
#include <zlib.h>

#include "base/str.h"
#include "diagnose/markup.h"

enum {
    CHUNK_SIZE = 16 * 1024, /* of one read, and of one piece of a long line */
    WINDOW_SIZE = 16 * CHUNK_SIZE,
};

struct ct_log {
    const char *name; /* for messages */
    gzFile file;
    bool file_ended, truncated;
    bool is_plain[UCHAR_MAX + 1]; /* the bytes that stand for themselves */
    size_t line_number, line_feeds;
    const char *next; /* the first unread byte in `window` */
    char *end;        /* the NUL after its last */
    char window[WINDOW_SIZE + 1];
    char line[2 * CHUNK_SIZE];
};

static void close_file(void *file) { gzclose(file); }

static _Noreturn void fail_to_read(ct_context *cx, const ct_log *log) {
    ct_fail(cx, CT_BAD_INPUT, "cannot read %s\n  %s\n  name the file that holds Bazel's output", log->name,
            strerror(errno));
}

/* Keeps two chunks unread, so that markup at the end of a long line's piece is not cut by the window's end. */
static void fill_window(ct_context *cx, ct_log *log) {
    size_t unread = (size_t)(log->end - log->next);
    if (log->file_ended || unread >= 2 * (size_t)CHUNK_SIZE) {
        return;
    }
    memmove(log->window, log->next, unread);
    log->next = log->window;
    log->end = log->window + unread;
    /* The reads are small because zlib returns nothing from the one that meets damaged data. */
    while (!log->file_ended && log->window + WINDOW_SIZE - log->end >= CHUNK_SIZE) {
        int count = gzread(log->file, log->end, CHUNK_SIZE);
        int error = Z_OK;
        gzerror(log->file, &error);
        if (error == Z_ERRNO) {
            fail_to_read(cx, log);
        }
        if (error != Z_OK) {
            log->truncated = true;
        }
        if (count > 0) {
            log->end += count;
        } else {
            log->file_ended = true;
        }
    }
    *log->end = '\0';
}

/* About one in ten random bytes is a control character that programs do not write to a terminal. A log may have a
 * few of those, so the limit is one in 25. */
static bool window_is_binary(const ct_log *log) {
    size_t unusual = 0;
    for (const char *at = log->next; at < log->end; at++) {
        unsigned char byte = (unsigned char)*at;
        bool is_for_terminal = (byte >= '\a' && byte <= '\r') || byte == CT_ESCAPE;
        if (byte < ' ' && !is_for_terminal) {
            unusual++;
        }
    }
    return unusual * 25 > (size_t)(log->end - log->next);
}

static void require_text(ct_context *cx, const ct_log *log) {
    if (log->next == log->end && log->truncated) {
        ct_fail(cx, CT_BAD_INPUT, "cannot read %s\n  its gzip data is truncated or damaged\n  fetch it again",
                log->name);
    }
    if (log->file_ended && log->next + strspn(log->next, " \t\r\n") == log->end) {
        ct_fail(cx, CT_BAD_INPUT, "%s is empty\n  Bazel writes its log to standard error\n  capture it with 2>&1",
                log->name);
    }
    if (window_is_binary(log)) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s is binary\n  a log is UTF-8 or ASCII text, plain or gzip\n  unpack or convert it first", log->name);
    }
}

ct_log *ct_log_open(ct_context *cx, const char *path) {
    ct_log *log = CT_NEW(cx, ct_log);
    int file;
    if (ct_equal(path, "-")) {
        log->name = "standard input";
        file = dup(STDIN_FILENO);
    } else {
        log->name = path;
        file = open(path, O_RDONLY | O_CLOEXEC);
    }
    if (file >= 0) {
        log->file = gzdopen(file, "rb");
    }
    if (!log->file) {
        fail_to_read(cx, log);
    }
    ct_defer(cx, close_file, log->file);

    for (int byte = 0; byte <= UCHAR_MAX; byte++) {
        log->is_plain[byte] = !ct_markup_may_start((unsigned char)byte);
    }
    log->next = log->window;
    log->end = log->window;
    fill_window(cx, log);
    require_text(cx, log);
    return log;
}

/* Spack's excerpt of a log numbers each line, wraps it, and indents the rest as far as the text:
 *
 *       >> 105    /usr/bin/ld: cannot fi
 *                 nd -lproto
 *
 * If the line so far is of that kind and the next continues it, this skips the indentation and returns true. */
static bool skip_spack_wrap(ct_log *log, size_t line_length) {
    enum { MARGIN = 5, GAP = 4, SHORTEST_WRAPPED_LINE = 60, DEEPEST_INDENT = 20 };
    const char *line = log->line;
    if (line_length < SHORTEST_WRAPPED_LINE || !(ct_has_prefix(line, "     ") || ct_has_prefix(line, "  >> "))) {
        return false;
    }
    size_t digits = strspn(line + MARGIN, "0123456789");
    if (digits == 0 || strspn(line + MARGIN + digits, " ") < GAP) {
        return false;
    }
    size_t indent = strspn(log->next, " ");
    if (indent < MARGIN + digits + GAP || indent > DEEPEST_INDENT) {
        return false;
    }
    log->next += indent;
    return true;
}

/* How many of the next `most` bytes stand for themselves. Much of the time is spent here, so it takes four a step. */
static size_t count_plain_bytes(const ct_log *log, size_t most) {
    const unsigned char *at = (const unsigned char *)log->next;
    const bool *plain = log->is_plain;
    size_t count = 0;
    while (count + 4 <= most &&
           (plain[at[count]] & plain[at[count + 1]] & plain[at[count + 2]] & plain[at[count + 3]])) {
        count += 4;
    }
    while (count < most && plain[at[count]]) {
        count++;
    }
    return count;
}

/* Decodes the text from the window into `log->line`, up to the end of a line or to `limit`. */
static void decode_line(ct_log *log, const char *limit) {
    size_t length = 0;
    while (log->next < limit) {
        size_t plain = count_plain_bytes(log, (size_t)(limit - log->next));
        memcpy(log->line + length, log->next, plain);
        length += plain;
        log->next += plain;
        if (log->next == limit) {
            break;
        }

        char decoded = ct_markup_decode(&log->next);
        if (decoded == '\n') {
            log->line_feeds++;
            log->line[length] = '\0';
            if (!skip_spack_wrap(log, length)) {
                break;
            }
        } else if (decoded == '\r') {
            if (*log->next != '\n') { /* a progress line is about to be drawn over */
                break;
            }
        } else if (decoded) {
            log->line[length++] = decoded;
        }
    }
    log->line[length] = '\0';
}

const char *ct_log_next(ct_context *cx, ct_log *log) {
    fill_window(cx, log);
    if (log->next == log->end) {
        return NULL;
    }
    log->line_number = log->line_feeds + 1;
    decode_line(log, log->end - log->next > CHUNK_SIZE ? log->next + CHUNK_SIZE : log->end);
    return ct_markup_skip_line_prefix(log->line);
}

size_t ct_log_line_number(const ct_log *log) { return log->line_number; }

bool ct_log_is_truncated(const ct_log *log) { return log->truncated; }
