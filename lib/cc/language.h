/* The languages of gcc and clang, by name and by a file's suffix. */
#ifndef CT_CC_LANGUAGE_H
#define CT_CC_LANGUAGE_H

#include "base/list.h"

enum ct_language_trait {
    CT_IS_CXX = 1,        /* it goes to the C++ driver */
    CT_READS_HEADERS = 2, /* it is preprocessed */
    CT_IS_HEADER = 4,     /* it leaves nothing to link */
    CT_IS_FORTRAN = 8,
};

typedef struct {
    const char *name; /* as -x spells it */
    unsigned traits;
    const char *suffixes;     /* each between dots */
    const char *preprocessed; /* what it is under a flag that makes it read headers after all, or NULL */
} ct_language;

/* Both give NULL for one that we do not know. */
const ct_language *ct_language_named(const char *name);
const ct_language *ct_language_of_file(ct_context *cx, const char *path);
/* By its name: an object or a library. */
bool ct_is_linker_input(const char *path);

#endif
