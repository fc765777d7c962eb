/* What a file does with the symbols that it loads.
 *
 * Starlark has no value that fails when it is tested or printed. So whether a stand-in for an absent symbol is safe can
 * only be seen from where its value goes. Whatever this does not understand counts as CT_USED_AS_VALUE. */
#ifndef CT_STARLARK_USES_H
#define CT_STARLARK_USES_H

#include "base/list.h"
#include "base/map.h"

enum ct_use {
    CT_USED_AS_STATEMENT = 1 << 0, /* its value is dropped */
    CT_USED_AS_LABEL = 1 << 1,
    CT_USED_AS_LABELS = 1 << 2,
    CT_USED_AS_ATTRIBUTE = 1 << 3, /* any other of a rule, in which a select() can stand */
    CT_USED_AS_ASPECT = 1 << 4,
    CT_USED_AS_PROVIDER = 1 << 5,
    CT_PASSED_ON = 1 << 6, /* whole: exported again, returned, or given to a macro as the rule to call */
    CT_USED_AS_VALUE = 1 << 7,
};

/* One place where a symbol stands. */
typedef struct {
    const char *field; /* "a.b" of SYMBOL.a.b, or "" */
    bool is_called;
    bool has_name; /* the call has a `name`, or may have one in its **kwargs */
    unsigned uses; /* of its value, or the call's: a set of enum ct_use */
} ct_occurrence;

typedef struct {
    ct_occurrence *items;
    size_t count, capacity;
} ct_occurrences;

/* From each name that a load statement of `text` binds, to its ct_occurrences. `exports` is for a .bzl file. */
ct_map ct_uses_read(ct_context *cx, const char *text, bool exports);

#endif
