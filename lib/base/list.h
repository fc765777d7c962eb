/* A list of strings. It starts zeroed, grows in a context, and never copies the strings put into it.
 * A copy by value shares storage: read both, but add only to one, or take a ct_list_copy.
 *
 * No item is NULL. Adding one is a bug, and aborts: a command that was silently cut short would be worse. */
#ifndef CT_BASE_LIST_H
#define CT_BASE_LIST_H

#include "base/str.h"

typedef struct {
    const char **items; /* NULL-terminated, or NULL while nothing was added */
    size_t count, capacity;
} ct_list;

/* Declares `name` and runs the next statement for each string. `list` must not be a CT_LIST. */
#define CT_EACH(name, list)                                                                                            \
    for (const char *name, **name##_at = (list).items; name##_at && (name = *name##_at); name##_at++)
/* A list on the stack, valid in the enclosing block. */
#define CT_LIST(...) ct_list_from_literal((const char *[]){__VA_ARGS__, ct_list_end})
#define CT_ADD(cx, list, ...) ct_list_extend((cx), (list), CT_LIST(__VA_ARGS__))
#define CT_CONCAT(cx, ...) ct_list_join((cx), CT_LIST(__VA_ARGS__), "")
extern const char ct_list_end[];
ct_list ct_list_from_literal(const char **items);

ct_list ct_list_from_array(const char **items); /* which ends with NULL, as argv does */
void ct_list_add(ct_context *cx, ct_list *list, const char *text);
void ct_list_add_optional(ct_context *cx, ct_list *list, const char *text); /* nothing for NULL */
void ct_list_extend(ct_context *cx, ct_list *list, ct_list more);
const char *ct_list_pop(ct_list *list);  /* the last, from a list that has one */
const char *ct_list_first(ct_list list); /* NULL for an empty list */

/* Functions that make a new list, and leave the given one as it is. */
ct_list ct_list_copy(ct_context *cx, ct_list list);
ct_list ct_list_slice(ct_context *cx, ct_list list, size_t from, size_t to);
ct_list ct_list_tail(ct_context *cx, ct_list list, size_t from);
ct_list ct_list_unique(ct_context *cx, ct_list list); /* keeps the first of each */
ct_list ct_list_sorted_set(ct_context *cx, ct_list list);
ct_list ct_list_without(ct_context *cx, ct_list list, const char *unwanted);
/* The non-empty parts between any of `separators`. A NULL text has none. */
ct_list ct_list_split(ct_context *cx, const char *text, const char *separators);

bool ct_list_has(ct_list list, const char *text);         /* false for NULL */
bool ct_list_matches(ct_list patterns, const char *text); /* the shell's patterns */
bool ct_list_equal(ct_list a, ct_list b);
void ct_list_sort(ct_list list);
char *ct_list_join(ct_context *cx, ct_list list, const char *separator);
const char *ct_sort_lines(ct_context *cx, const char *text);

#endif
