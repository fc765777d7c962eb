/* Constant lists of strings, for tables. Unlike a CT_LIST, one can stand in a static initializer. */
#ifndef CT_BASE_TEXTS_H
#define CT_BASE_TEXTS_H

#include "base/str.h"

typedef const char *const *ct_texts; /* ends with NULL */
#define CT_TEXTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Whether one of `parts` occurs in `text`. */
static inline bool ct_contains_any(const char *text, ct_texts parts) {
    for (; *parts; parts++) {
        if (strstr(text, *parts)) {
            return true;
        }
    }
    return false;
}

#endif
