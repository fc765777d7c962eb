/* The definition of one absent symbol, from all that the project does with it. */
#ifndef CT_REPOS_EMIT_ABSENT_SYMBOL_H
#define CT_REPOS_EMIT_ABSENT_SYMBOL_H

#include "base/buffer.h"
#include "repos/project/references.h"

typedef struct {
    const ct_symbol **items; /* its loads */
    size_t count, capacity;
} ct_symbol_loads;

/* Adds nothing for a constant whose value is used, unless `must_exist`. Returns false for such a one. */
bool ct_absent_symbol_put(ct_context *cx, ct_buffer *text, const char *name, ct_symbol_loads loads, bool must_exist);

#endif
