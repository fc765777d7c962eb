#include "bazel/condition.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/str.h"

enum { PARTS = 3 };

struct version {
    long parts[PARTS];
    size_t count;           /* 0 for a text that is no version */
    const char *prerelease; /* what follows the dash, or NULL */
};

static struct version parse(const char *text) {
    static const char identifier[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-+";
    struct version version = {0};
    while (version.count < PARTS && isdigit((unsigned char)*text)) {
        char *end;
        version.parts[version.count++] = strtol(text, &end, 10);
        text = end + (*end == '.' && version.count < PARTS);
    }
    bool has_suffix = (*text == '-' || *text == '+') && text[1] && !text[strspn(text, identifier)];
    version.prerelease = *text == '-' ? text + 1 : NULL;
    version.count = !*text || has_suffix ? version.count : 0;
    return version;
}

/* Less than, equal to or greater than 0, by the first `count` numbers. */
static int compare_numbers(struct version a, struct version b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (a.parts[i] != b.parts[i]) {
            return a.parts[i] < b.parts[i] ? -1 : 1;
        }
    }
    return 0;
}

static int compare(struct version a, struct version b) {
    int order = compare_numbers(a, b, PARTS);
    if (order) {
        return order;
    }
    if (a.prerelease && b.prerelease) {
        return strcmp(a.prerelease, b.prerelease);
    }
    return (b.prerelease != NULL) - (a.prerelease != NULL);
}

bool ct_bazel_label_meets(const char *label, const char *condition) {
    size_t length = strspn(condition, "<>=!~");
    struct version own = parse(label), other = parse(condition + length);
    if (own.count != PARTS || !other.count || !length) {
        return false;
    }
    int order = compare(own, other);
    if (*condition == '~') {
        return order >= 0 && compare_numbers(own, other, other.count == 1 ? 1 : 2) == 0;
    }
    if (*condition == '!') {
        return order != 0;
    }
    return (order < 0 && *condition == '<') || (order > 0 && *condition == '>') ||
           (!order && condition[length - 1] == '=');
}
