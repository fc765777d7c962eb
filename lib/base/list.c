#include "base/list.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "base/map.h"

ct_list ct_list_from_array(const char **items) {
    ct_list list = {.items = items};
    while (items[list.count]) {
        list.count++;
    }
    return list;
}

/* Known by its address. Not "", which -fmerge-all-constants would give the address of every empty item. */
const char ct_list_end[] = "(end of the list)";

ct_list ct_list_from_literal(const char **items) {
    ct_list list = {.items = items};
    for (; items[list.count] != ct_list_end; list.count++) {
        if (!items[list.count]) {
            abort();
        }
    }
    items[list.count] = NULL;
    return list;
}

void ct_list_add(ct_context *cx, ct_list *list, const char *text) {
    if (!text) {
        abort();
    }
    list->items = ct_grow(cx, list->items, list->count, &list->capacity, list->count + 2, sizeof(char *));
    list->items[list->count++] = text;
    list->items[list->count] = NULL;
}

void ct_list_add_optional(ct_context *cx, ct_list *list, const char *text) {
    if (text) {
        ct_list_add(cx, list, text);
    }
}

const char *ct_list_pop(ct_list *list) {
    const char *last = list->items[--list->count];
    list->items[list->count] = NULL;
    return last;
}

const char *ct_list_first(ct_list list) { return list.count ? list.items[0] : NULL; }

void ct_list_extend(ct_context *cx, ct_list *list, ct_list more) {
    if (more.count > 1) {
        list->items =
            ct_grow(cx, list->items, list->count, &list->capacity, list->count + more.count + 1, sizeof(char *));
    }
    for (size_t i = 0; i < more.count; i++) {
        ct_list_add(cx, list, more.items[i]);
    }
}

ct_list ct_list_slice(ct_context *cx, ct_list list, size_t from, size_t to) {
    ct_list slice = {0};
    for (size_t i = from; i < to && i < list.count; i++) {
        ct_list_add(cx, &slice, list.items[i]);
    }
    return slice;
}

ct_list ct_list_copy(ct_context *cx, ct_list list) { return ct_list_slice(cx, list, 0, list.count); }

ct_list ct_list_tail(ct_context *cx, ct_list list, size_t from) { return ct_list_slice(cx, list, from, list.count); }

bool ct_list_has(ct_list list, const char *text) {
    CT_EACH(item, list) {
        if (ct_equal(item, text)) {
            return true;
        }
    }
    return false;
}

bool ct_list_matches(ct_list patterns, const char *text) {
    CT_EACH(pattern, patterns) {
        if (fnmatch(pattern, text, 0) == 0) {
            return true;
        }
    }
    return false;
}

bool ct_list_equal(ct_list a, ct_list b) {
    for (size_t i = 0; i < a.count && i < b.count; i++) {
        if (!ct_equal(a.items[i], b.items[i])) {
            return false;
        }
    }
    return a.count == b.count;
}

ct_list ct_list_unique(ct_context *cx, ct_list list) {
    ct_list unique = {0};
    ct_map seen = {0};
    CT_EACH(item, list) {
        if (ct_map_add_key(cx, &seen, item)) {
            ct_list_add(cx, &unique, item);
        }
    }
    return unique;
}

static int compare(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

void ct_list_sort(ct_list list) {
    if (list.count) {
        qsort(list.items, list.count, sizeof(char *), compare);
    }
}

ct_list ct_list_sorted_set(ct_context *cx, ct_list list) {
    ct_list set = ct_list_unique(cx, list);
    ct_list_sort(set);
    return set;
}

ct_list ct_list_without(ct_context *cx, ct_list list, const char *unwanted) {
    ct_list kept = {0};
    CT_EACH(item, list) {
        ct_list_add_optional(cx, &kept, ct_equal(item, unwanted) ? NULL : item);
    }
    return kept;
}

char *ct_list_join(ct_context *cx, ct_list list, const char *separator) {
    size_t size = 1;
    CT_EACH(item, list) {
        size += strlen(item) + strlen(separator);
    }
    char *text = ct_alloc(cx, size), *end = text;
    for (size_t i = 0; i < list.count; i++) {
        if (i > 0) {
            end = stpcpy(end, separator);
        }
        end = stpcpy(end, list.items[i]);
    }
    return text;
}

ct_list ct_list_split(ct_context *cx, const char *text, const char *separators) {
    ct_list parts = {0};
    while (text && *(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        ct_list_add(cx, &parts, ct_copy(cx, text, length));
        text += length;
    }
    return parts;
}

const char *ct_sort_lines(ct_context *cx, const char *text) {
    ct_list lines = ct_list_split(cx, text, "\n");
    ct_list_sort(lines);
    return ct_list_join(cx, lines, "\n");
}
