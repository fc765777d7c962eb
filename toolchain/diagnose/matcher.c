/* Patterns are kept in a hash table under their first four bytes. At each position in a line, the next four bytes
 * select the few patterns that could start there, so the time does not grow with the number of patterns. */
#include "diagnose/matcher.h"

#include "base/list.h"

enum { KEY_LENGTH = 4, BUCKET_BITS = 14, BUCKET_COUNT = 1 << BUCKET_BITS };

typedef struct pattern {
    struct pattern *next; /* in the same bucket */
    enum ct_sign sign;
    bool at_line_start;
    const char *head; /* the text before the first `*` */
    size_t head_length;
    ct_list tail;         /* the text after each `*` */
    size_t tried_on_line; /* the last line in which the head was found */
} pattern;

struct ct_matcher {
    size_t line_count;
    bool is_used[BUCKET_COUNT]; /* unlike `buckets`, small enough for the CPU's first cache */
    pattern *buckets[BUCKET_COUNT];
};

void ct_matches_add(ct_matches *matches, enum ct_sign sign, size_t offset) {
    if (!ct_signs_has(&matches->signs, sign)) {
        ct_signs_add(&matches->signs, sign);
        matches->offset[sign] = offset;
    }
}

/* Knuth's multiplicative hash of the first KEY_LENGTH bytes. */
static uint32_t bucket_of(const char *text) {
    uint32_t key;
    memcpy(&key, text, KEY_LENGTH);
    return (key * 2654435761U) >> (32 - BUCKET_BITS);
}

static void add_pattern(ct_context *cx, ct_matcher *matcher, enum ct_sign sign, const char *text) {
    pattern *added = CT_NEW(cx, pattern);
    added->sign = sign;
    added->at_line_start = *text == '^';
    added->head = added->at_line_start ? text + 1 : text;
    added->head_length = strcspn(added->head, "*");
    added->tail = ct_list_split(cx, added->head + added->head_length, "*");
    if (added->head_length < KEY_LENGTH) {
        ct_fail(cx, CT_FAILED,
                "cannot use the pattern \"%s\"\n  it starts with fewer than %d plain characters\n"
                "  lengthen it in toolchain/diagnose/sign_table.h",
                text, KEY_LENGTH);
    }

    uint32_t bucket = bucket_of(added->head);
    added->next = matcher->buckets[bucket];
    matcher->buckets[bucket] = added;
    matcher->is_used[bucket] = true;
}

ct_matcher *ct_matcher_new(ct_context *cx) {
    ct_matcher *matcher = CT_NEW(cx, ct_matcher);
    for (enum ct_sign sign = CT_SIGN_NONE + 1; sign < CT_SIGN_COUNT; sign++) {
        for (ct_texts text = ct_sign_lookup(sign)->patterns; text && *text; text++) {
            add_pattern(cx, matcher, sign, *text);
        }
    }
    return matcher;
}

static bool starts_with_head(const char *text, size_t length, const pattern *candidate) {
    if (candidate->head_length > length) {
        return false;
    }
    /* The last byte rejects most candidates without a call. */
    size_t last = candidate->head_length - 1;
    return text[last] == candidate->head[last] && memcmp(text, candidate->head, last) == 0;
}

static bool contains_in_order(const char *text, ct_list parts) {
    CT_EACH(part, parts) {
        text = strstr(text, part);
        if (!text) {
            return false;
        }
        text += strlen(part);
    }
    return true;
}

static bool is_excluded(const char *line, enum ct_sign sign) {
    ct_texts unless = ct_sign_lookup(sign)->unless;
    return unless && ct_contains_any(line, unless);
}

/* The first position from `at` where some pattern may start, or `end`. */
static size_t next_candidate(const ct_matcher *matcher, const char *line, size_t at, size_t end) {
    while (at < end && !matcher->is_used[bucket_of(line + at)]) {
        at++;
    }
    return at;
}

void ct_matcher_run(ct_matcher *matcher, const char *line, ct_matches *matches) {
    size_t length = strlen(line);
    size_t this_line = ++matcher->line_count;
    matches->signs = (ct_sign_set){0};
    if (length < KEY_LENGTH) {
        return;
    }
    size_t end = length - KEY_LENGTH + 1;
    for (size_t at = 0; (at = next_candidate(matcher, line, at, end)) < end; at++) {
        for (pattern *each = matcher->buckets[bucket_of(line + at)]; each; each = each->next) {
            bool may_start_here = each->tried_on_line != this_line && (at == 0 || !each->at_line_start);
            if (!may_start_here || !starts_with_head(line + at, length - at, each)) {
                continue;
            }
            /* If the tail does not follow the first head, it follows no later one. Trying each would take
             * quadratic time on a line that repeats the head. */
            each->tried_on_line = this_line;
            if (contains_in_order(line + at + each->head_length, each->tail) && !is_excluded(line, each->sign)) {
                ct_matches_add(matches, each->sign, at);
            }
        }
    }
}
