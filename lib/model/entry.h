/* An entry is one of a package's executables. All are copies of two programs, which learn from their own path
 * what they stand for. */
#ifndef CT_MODEL_ENTRY_H
#define CT_MODEL_ENTRY_H

#include "model/toolchain.h"

typedef struct {
    const char *name; /* "cc", "c++", "python3", "ar" ... */
    const char *bin;  /* the directory that holds it and its siblings */
    const char *called_as;
    const ct_compilers *compilers;
    const ct_python *python;
} ct_entry;

/* Follows symlinks from `path` to the first name in a component's bin directory. NULL if there is none. */
const char *ct_entry_locate(ct_context *cx, const char *path);
ct_entry ct_entry_load(ct_context *cx, const char *argv0, ct_list env);
/* `compilers` with their origins, if the package's toolchain.yaml can be reached from `bin` and still has
 * them. This reads a second file, so it is for errors and explanations only. */
const ct_compilers *ct_entry_with_origins(ct_context *cx, const char *bin, const ct_compilers *compilers);
/* Whether `name` is one of those under a package's own bin directory, such as "exec/cc". */
bool ct_entry_is_public(const char *name);

#endif
