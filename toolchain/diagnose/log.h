/* A log, plain or gzip, as a stream of clean lines in constant memory. */
#ifndef CT_DIAGNOSE_LOG_H
#define CT_DIAGNOSE_LOG_H

#include "base/context.h"

typedef struct ct_log ct_log;

/* `path` is "-" for standard input. Fails for a file that is empty, binary or unreadable. */
ct_log *ct_log_open(ct_context *cx, const char *path);
/* The next line, valid until the next call, or NULL at the end. It has no colours, control characters,
 * markup, indentation or time stamp, and ' for every single quote. A carriage return ends a line too,
 * and a very long line comes in pieces. */
const char *ct_log_next(ct_context *cx, ct_log *log);
/* The line of the file on which that one starts, from 1. */
size_t ct_log_line_number(const ct_log *log);
/* Whether the compressed data stopped early or was damaged. */
bool ct_log_is_truncated(const ct_log *log);

#endif
