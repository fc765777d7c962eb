#include "settings/nearest.h"

#include <strings.h>

enum { LONGEST_COMPARED = 100, TYPO_DISTANCE = 2 };

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

/* Levenshtein's, ignoring case. */
static size_t edit_distance(ct_context *cx, const char *a, const char *b) {
    size_t length = strlen(b);
    size_t *row = ct_alloc(cx, (length + 1) * sizeof *row);
    for (size_t j = 0; j <= length; j++) {
        row[j] = j;
    }
    for (size_t i = 0; a[i] && i < LONGEST_COMPARED; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (strncasecmp(a + i, b + j - 1, 1) != 0);
            diagonal = row[j];
            row[j] = smaller(replaced, 1 + smaller(row[j], row[j - 1]));
        }
    }
    return row[length];
}

/* As gtest does googletest. */
static bool abbreviates(const char *word, const char *candidate) {
    if (*word != *candidate) {
        return false;
    }
    for (; *candidate && *word; candidate++) {
        word += *word == *candidate;
    }
    return !*word;
}

static size_t rank(ct_context *cx, const char *word, const char *candidate) {
    size_t distance = edit_distance(cx, word, candidate);
    if (distance <= TYPO_DISTANCE) {
        return distance;
    }
    /* The right name in the wrong section is a slip of indentation, which is nearly as likely as a typo. */
    const char *dot = strrchr(word, '.');
    if (ct_has_suffix(candidate, CT_CONCAT(cx, ".", dot ? dot + 1 : word))) {
        return TYPO_DISTANCE + 1;
    }
    return abbreviates(word, candidate) ? TYPO_DISTANCE + 1 : distance + 1;
}

bool ct_is_near(ct_context *cx, const char *word, const char *candidate) {
    return rank(cx, word, candidate) <= TYPO_DISTANCE + 1;
}

const char *ct_nearest(ct_context *cx, const char *word, ct_list candidates) {
    const char *nearest = NULL;
    size_t best = SIZE_MAX;
    CT_EACH(candidate, candidates) {
        size_t own = rank(cx, word, candidate);
        if (own < best) {
            best = own;
            nearest = candidate;
        }
    }
    return nearest;
}
