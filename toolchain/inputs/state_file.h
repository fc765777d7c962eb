/* The format of the small files in which one run leaves facts for the next: rows of words. Any bytes but NUL survive,
 * which rules JSON out for paths. Losing such a file only costs time. */
#ifndef CT_INPUTS_STATE_FILE_H
#define CT_INPUTS_STATE_FILE_H

#include "base/list.h"

typedef struct {
    ct_list *items;
    size_t count, capacity;
} ct_state;

/* Adds a row. Its words are not copied. */
void ct_state_add(ct_context *cx, ct_state *state, ct_list words);
void ct_state_add_named(ct_context *cx, ct_state *state, const char *name, ct_list words);
/* The words of the first row that starts with `name`, without that one. */
ct_list ct_state_find(ct_context *cx, ct_state state, const char *name);

/* No rows if the file is missing, or is not whole. */
ct_state ct_state_load(ct_context *cx, const char *path);
/* Replaces the file in one step. Does nothing if it has these rows already, or its folder cannot be written. */
void ct_state_save(ct_context *cx, const char *path, ct_state state);

/* The same two for a file of one named row. */
ct_list ct_state_load_row(ct_context *cx, const char *path, const char *name);
void ct_state_save_row(ct_context *cx, const char *path, const char *name, ct_list words);

#endif
