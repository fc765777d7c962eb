#include "settings/families.h"

#include <ctype.h>

#include "base/map.h"
#include "base/notes.h"
#include "model/toolchain.h"
#include "settings/nearest.h"

static const char *lower_case(ct_context *cx, const char *text) {
    char *lower = CT_CONCAT(cx, text);
    for (char *at = lower; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    return lower;
}

/* The directories that hold `family`, and then itself: a, a/b and a/b/c. */
static ct_list enclosing(ct_context *cx, const char *family) {
    ct_list paths = {0};
    for (const char *slash = family; (slash = strchr(slash, '/')); slash++) {
        ct_list_add(cx, &paths, ct_copy(cx, family, (size_t)(slash - family)));
    }
    ct_list_add(cx, &paths, family);
    return paths;
}

/* Each leads to the entry of headers.allow. */
struct allowed {
    ct_map exact, in_any_case, by_enclosing;
};

/* Allowing llvm allows llvm-c too. */
static bool is_allowed(ct_context *cx, const struct allowed *allowed, const char *family) {
    ct_list names = enclosing(cx, family);
    if (ct_has_suffix(family, "-c")) {
        ct_list_add(cx, &names, ct_copy(cx, family, strlen(family) - strlen("-c")));
    }
    CT_EACH(name, names) {
        if (ct_map_get(&allowed->exact, name)) {
            return true;
        }
    }
    return false;
}

static void refuse_near_misses(ct_context *cx, const struct allowed *allowed, const char *family) {
    const char *entry = ct_map_get(&allowed->in_any_case, lower_case(cx, family));
    if (entry) {
        ct_fail(cx, CT_BAD_INPUT, "headers.allow has %s\n  the hidden family is spelled %s\n  write that", entry,
                family);
    }
    entry = ct_map_get(&allowed->by_enclosing, family);
    if (entry) {
        ct_fail(cx, CT_BAD_INPUT,
                "headers.allow has %s\n  that is part of the hidden family %s, which goes whole\n"
                "  allow %s, or hide its other parts by name",
                entry, family, family);
    }
}

/* A crosstie.yaml may allow a family that only some runs hide, so an entry is an error only if it looks mistyped. */
static void report_idle_entry(ct_context *cx, const char *entry, ct_list named, ct_list hidden) {
    struct allowed alone = {0};
    ct_map_set(cx, &alone.exact, entry, entry);
    CT_EACH(family, named) {
        if (is_allowed(cx, &alone, family)) {
            return;
        }
    }
    const char *meant = ct_nearest(cx, entry, hidden);
    if (meant && ct_is_near(cx, entry, meant)) {
        ct_fail(cx, CT_BAD_INPUT, "headers.allow has %s\n  no such family is hidden\n  write %s, or remove it", entry,
                meant);
    }
    ct_note(cx, "headers.allow has %s, to no effect\n  no such family is hidden\n  remove it", entry);
}

ct_list ct_families_hidden(ct_context *cx, ct_list hide, ct_list allow) {
    struct allowed allowed = {0};
    CT_EACH(entry, allow) {
        ct_map_set(cx, &allowed.exact, entry, entry);
        ct_map_set(cx, &allowed.in_any_case, lower_case(cx, entry), entry);
        ct_list paths = enclosing(cx, entry);
        CT_EACH(path, paths) {
            ct_map_set(cx, &allowed.by_enclosing, path, entry);
        }
    }
    ct_list named = ct_list_copy(cx, ct_llvm_families()), hidden = {0};
    ct_list_extend(cx, &named, hide);
    CT_EACH(family, named) {
        if (!is_allowed(cx, &allowed, family)) {
            refuse_near_misses(cx, &allowed, family);
            ct_list_add(cx, &hidden, family);
        }
    }
    /* Each entry is compared with each family. */
    enum { MOST_ENTRIES_CHECKED = 100 };
    for (size_t i = 0; i < allow.count && i < MOST_ENTRIES_CHECKED; i++) {
        report_idle_entry(cx, allow.items[i], named, hidden);
    }
    return ct_list_sorted_set(cx, hidden);
}
