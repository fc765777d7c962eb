/* Paths as text, and what the file system says about one. */
#ifndef CT_BASE_PATH_H
#define CT_BASE_PATH_H

#include "base/list.h"

const char *ct_path_name(const char *path);
const char *ct_path_parent(ct_context *cx, const char *path);
/* `name` under `dir`, unless it is absolute. */
const char *ct_path_join(ct_context *cx, const char *dir, const char *name);
const char *ct_path_with_suffix(ct_context *cx, const char *path, const char *suffix); /* in place of its own */
/* Without `.`, repeated slashes and `name/..`. Looks at no file, so a symlink before `..` misleads it. */
const char *ct_path_normalize(ct_context *cx, const char *path);
/* Joined, and normalized unless a `..` makes that unsafe. */
const char *ct_path_anchor(ct_context *cx, const char *dir, const char *name);
/* What follows `dir` in `path`, compared by component: "" for the directory itself, NULL outside it. */
const char *ct_path_within(const char *path, const char *dir);
/* Whether it is relative, and has no `..`. */
bool ct_path_is_inner(ct_context *cx, const char *path);

const char *ct_path_current(ct_context *cx);
const char *ct_path_real(ct_context *cx, const char *path); /* NULL if it does not exist */
const char *ct_path_link(ct_context *cx, const char *path); /* a symlink's text, else NULL */
/* A text that all names of one file share. NULL if the file does not exist. */
const char *ct_path_inode(ct_context *cx, const char *path);
bool ct_path_same(ct_context *cx, const char *a, const char *b);
bool ct_path_exists(const char *path);
bool ct_path_is_dir(const char *path);
bool ct_path_is_program(const char *path);
/* A device, or a name such as - or /dev/stdin that means another file to each process. */
bool ct_path_is_stream(const char *path);
/* False for a pipe or a device. */
bool ct_can_be_read_again(const char *path);
/* The first program of that name in `dirs`, or NULL. */
const char *ct_path_find_program(ct_context *cx, ct_list dirs, const char *name);

#endif
