#include "libraries/pattern.h"

#include "base/env.h"

ct_list ct_pattern_placeholders(ct_context *cx, const char *pattern) {
    ct_list names = {0};
    for (const char *at = pattern; (at = strchr(at, '{'));) {
        at++;
        ct_list_add(cx, &names, ct_copy(cx, at, strcspn(at, "{}")));
    }
    return names;
}

bool ct_pattern_match(ct_context *cx, const char *pattern, const char *text, ct_list *captures) {
    size_t fixed = strcspn(pattern, "{");
    const char *end = strchr(pattern + fixed, '}');
    if (!end) {
        return ct_equal(pattern, text);
    }
    if (strncmp(pattern, text, fixed) != 0) {
        return false;
    }
    const char *name = pattern + fixed + 1, *value = text + fixed;
    for (size_t length = strcspn(value, ":"); length > 0; length--) {
        const char *placeholder = ct_copy(cx, name - 1, (size_t)(end - name) + 2);
        const char *rest =
            strstr(end, placeholder) ? ct_replace(cx, end + 1, placeholder, ct_copy(cx, value, length)) : end + 1;
        if (ct_pattern_match(cx, rest, value + length, captures)) {
            ct_env_set(cx, captures, ct_copy(cx, name, (size_t)(end - name)), ct_copy(cx, value, length));
            return true;
        }
    }
    return false;
}

const char *ct_pattern_fill(ct_context *cx, const char *pattern, ct_list captures) {
    CT_EACH(capture, captures) {
        if (strchr(pattern, '{')) {
            pattern =
                ct_replace(cx, pattern, CT_CONCAT(cx, "{", ct_pair_name(cx, capture), "}"), ct_pair_value(capture));
        }
    }
    return pattern;
}

ct_list ct_pattern_fill_all(ct_context *cx, ct_list patterns, ct_list captures) {
    ct_list texts = {0};
    CT_EACH(pattern, patterns) {
        ct_list_add(cx, &texts, ct_pattern_fill(cx, pattern, captures));
    }
    return texts;
}
