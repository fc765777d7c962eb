/* Reading, writing and removing files and directories. */
#ifndef CT_BASE_FILE_H
#define CT_BASE_FILE_H

#include <sys/types.h>

#include "base/buffer.h"
#include "base/list.h"

enum { CT_MIB = 1024 * 1024 };

/* False, with errno set, if the file cannot be read or has more than `limit` bytes (EFBIG). */
bool ct_file_read(ct_context *cx, const char *path, size_t limit, ct_buffer *contents);
bool ct_file_read_open(ct_context *cx, int file, size_t limit, ct_buffer *contents);
/* Whether the file's first bytes are `start`. */
bool ct_file_has_prefix(const char *path, const char *start);
/* False if either cannot be read. Never waits for a FIFO. */
bool ct_file_same_bytes(const char *a, const char *b);
/* `how` is O_TRUNC or O_APPEND. */
void ct_file_write(ct_context *cx, const char *path, const char *bytes, size_t length, int how, mode_t mode);
void ct_file_put(ct_context *cx, const char *path, const char *text);
void ct_file_symlink(ct_context *cx, const char *target, const char *path);
void ct_file_move(ct_context *cx, const char *from, const char *to);
void ct_file_close_later(ct_context *cx, int file); /* with the context's clean-ups */
/* Fails with errno's cause. `verb` is what could not be done to `path`. */
_Noreturn void ct_file_fail(ct_context *cx, const char *verb, const char *path);

/* The names in a directory, in no order; none if it cannot be read. */
ct_list ct_dir_list(ct_context *cx, const char *path);
/* The `names` that exist in a directory. Its own path is looked up only once. */
ct_list ct_dir_filter(ct_context *cx, const char *path, ct_list names);
void ct_dir_make(ct_context *cx, const char *path); /* with its parents */
void ct_dir_enter(ct_context *cx, const char *path);
/* A new directory under `parent` that only this user can enter. */
const char *ct_dir_make_unique(ct_context *cx, const char *parent, const char *name_start);
/* A new directory or file that only this user can use, and that is removed with the context. */
const char *ct_dir_make_temp(ct_context *cx, const char *parent, const char *name_start);
const char *ct_file_make_temp(ct_context *cx, const char *parent, const char *name_start);
/* Removes what it can, and follows no symlink. */
void ct_tree_remove(const char *path);

#endif
