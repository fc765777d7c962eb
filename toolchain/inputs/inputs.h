/* The one way in which generation looks at the site's files.
 *
 * Each function answers a question about a path, and records the question. While all the recorded answers stay the
 * same, generating again would change nothing: see freshness.h. `make lint` keeps the layers above from asking the
 * file system directly. */
#ifndef CT_INPUTS_INPUTS_H
#define CT_INPUTS_INPUTS_H

#include "base/buffer.h"
#include "base/list.h"
#include "base/map.h"
#include "inputs/digest_cache.h"

/* What matters about a path. A directory that only has to exist should not count as changed with each new file. */
enum ct_aspect {
    CT_CONTENTS = 'c', /* of a file, or the names in a directory */
    CT_TYPE = 't',     /* absent, a directory, a program, a plain file or a special one */
    CT_LOCATION = 'l', /* where its symlinks lead */
};

typedef struct {
    enum ct_aspect aspect;
    const char *path;
    const char *state; /* when it was first looked at */
} ct_watch;

typedef struct {
    const char *start_dir; /* the user's current directory */
    struct {
        ct_watch *items;
        size_t count, capacity;
    } watches;
    ct_map watched;
    ct_digest_cache digests;
} ct_inputs;

/* A text that changes when that aspect of the path does. */
const char *ct_aspect_state(ct_context *cx, enum ct_aspect aspect, const char *path);

/* For a file that another program reads on our behalf. */
void ct_inputs_watch(ct_context *cx, ct_inputs *inputs, const char *path);

/* `path`, against the user's current directory. */
const char *ct_inputs_absolute(ct_context *cx, ct_inputs *inputs, const char *path);

/* Each question answers as its namesake in base/path.h and base/file.h. */
bool ct_inputs_exists(ct_context *cx, ct_inputs *inputs, const char *path);
/* Whether one of many names in a directory exists. A missing one is recorded by that directory alone. */
bool ct_inputs_is_listed(ct_context *cx, ct_inputs *inputs, const char *path);
bool ct_inputs_is_dir(ct_context *cx, ct_inputs *inputs, const char *path);
bool ct_inputs_is_file(ct_context *cx, ct_inputs *inputs, const char *path); /* a regular one */
bool ct_inputs_is_program(ct_context *cx, ct_inputs *inputs, const char *path);
bool ct_inputs_is_link(ct_context *cx, ct_inputs *inputs, const char *path);
const char *ct_inputs_real(ct_context *cx, ct_inputs *inputs, const char *path);
bool ct_inputs_same(ct_context *cx, ct_inputs *inputs, const char *a, const char *b); /* false if one is NULL */
bool ct_inputs_read(ct_context *cx, ct_inputs *inputs, const char *path, size_t limit, ct_buffer *contents);
bool ct_inputs_has_prefix(ct_context *cx, ct_inputs *inputs, const char *path, const char *start);
ct_list ct_inputs_list(ct_context *cx, ct_inputs *inputs, const char *dir); /* sorted */

/* Whether it starts with #!. */
bool ct_inputs_is_script(ct_context *cx, ct_inputs *inputs, const char *path);
/* The digest of a file's contents, or a word that says what else is there. Fails if it cannot be read. */
const char *ct_inputs_digest(ct_context *cx, ct_inputs *inputs, const char *path);

#endif
