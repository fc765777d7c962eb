#include "libraries/library_version.h"

#include <ctype.h>
#include <stdlib.h>

#define DIGITS "0123456789"

enum { MOST_NUMBERS = 6, SHORTEST_COMMIT = 12, FIRST_YEAR = 1990, LAST_YEAR = 2200 };

static size_t version_length(const char *start) {
    const char *at = start + strspn(start, DIGITS);
    while (*at && strchr("._-", *at) && isdigit((unsigned char)at[1])) {
        at += 1 + strspn(at + 1, DIGITS);
    }
    return (size_t)(at - start);
}

const char *ct_version_in(ct_context *cx, const char *text) {
    const char *found = NULL;
    for (const char *word = text; *word; word += strcspn(word, "-_/ \n"), word += strspn(word, "-_/ \n")) {
        if (strspn(word, DIGITS "abcdef") >= SHORTEST_COMMIT) {
            return NULL;
        }
        const char *start = *word == 'v' ? word + 1 : word;
        size_t length = isdigit((unsigned char)*start) ? version_length(start) : 0;
        /* A short commit may start with digits too. */
        bool goes_on = length == strspn(start, DIGITS) && isalpha((unsigned char)start[length]);
        if (!found && length && !goes_on) {
            found = ct_copy(cx, start, length);
        }
    }
    return found;
}

struct numbers {
    unsigned long values[MOST_NUMBERS];
    size_t first, end;
    int letter; /* after them: the place of OpenSSL's in the alphabet, or -1 for a release candidate */
};

/* A registry's .bcr.N changes only how a module is built, unless N is the date of a later snapshot. */
static int rank_of_ending(const char *rest) {
    const char *revision = strstr(rest, "bcr.");
    rest += strspn(rest, "._-~");
    if (ct_list_matches(CT_LIST("rc*", "pre*", "alpha*", "beta*", "dev*", "[ab][0-9]*"), rest)) {
        return -1;
    }
    if (islower((unsigned char)*rest) && !isalnum((unsigned char)rest[1])) {
        return *rest - 'a' + 1;
    }
    return revision && strtoul(revision + strlen("bcr."), NULL, 10) > FIRST_YEAR * 10000UL;
}

static struct numbers numbers_of(const char *text, size_t parts) {
    struct numbers numbers = {0};
    for (char *end; numbers.end < MOST_NUMBERS && isdigit((unsigned char)*text); text = end + 1) {
        numbers.values[numbers.end++] = strtoul(text, &end, 10);
        numbers.letter = rank_of_ending(end);
        if (!*end || !strchr("._-", *end)) {
            break;
        }
    }
    unsigned long *values = numbers.values;
    /* 2023-03-01 is 20230301. */
    if (numbers.end >= 3 && values[0] >= FIRST_YEAR && values[0] <= LAST_YEAR) {
        values[2] += values[0] * 10000 + values[1] * 100;
        numbers.first = 2;
    }
    if (parts && numbers.end - numbers.first > parts) {
        numbers.first = numbers.end - parts;
    }
    return numbers;
}

enum ct_order ct_version_compare(const char *a, const char *b, size_t parts) {
    if (!a || !b) {
        return CT_INCOMPARABLE;
    }
    struct numbers left = numbers_of(a, parts), right = numbers_of(b, parts);
    /* 0.0.0 is how a registry lists a commit. */
    if (!left.end || !right.end || ct_has_prefix(a, "0.0.0") || ct_has_prefix(b, "0.0.0") ||
        (left.values[left.first] >= FIRST_YEAR) != (right.values[right.first] >= FIRST_YEAR)) {
        return CT_INCOMPARABLE;
    }
    for (; left.first < left.end || right.first < right.end; left.first++, right.first++) {
        unsigned long one = left.first < left.end ? left.values[left.first] : 0;
        unsigned long other = right.first < right.end ? right.values[right.first] : 0;
        if (one != other) {
            return one < other ? CT_OLDER : CT_NEWER;
        }
    }
    return left.letter == right.letter ? CT_SAME : left.letter < right.letter ? CT_OLDER : CT_NEWER;
}

const char *ct_version_unpack(ct_context *cx, const char *packed, size_t digits) {
    unsigned long value = strtoul(packed, NULL, 10), base = 1;
    for (size_t i = 0; i < digits; i++) {
        base *= 10;
    }
    return ct_format(cx, "%lu.%lu.%lu", value / base / base, value / base % base, value % base);
}

const char *ct_macro_value(ct_context *cx, ct_list lines, const char *macro) {
    CT_EACH(line, lines) {
        ct_list words = strstr(line, macro) ? ct_list_split(cx, line, "# \t\r\"()") : (ct_list){0};
        if (words.count > 2 && ct_equal(words.items[0], "define") && ct_equal(words.items[1], macro)) {
            return words.items[2];
        }
    }
    return NULL;
}
