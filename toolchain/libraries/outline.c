#include "libraries/outline.h"

enum { LONGEST_CHAIN_OF_ALIASES = 20 };

static void put_all(ct_context *cx, ct_list *words, const char *key, ct_list values) {
    CT_EACH(value, values) {
        ct_list_add(cx, words, CT_CONCAT(cx, key, "=", value));
    }
}

void ct_outline_put(ct_context *cx, ct_list *words, const ct_outline_target *target) {
    ct_list_add(cx, words, CT_CONCAT(cx, "label=", target->label));
    ct_list_add_optional(cx, words, target->actual ? CT_CONCAT(cx, "actual=", target->actual) : NULL);
    put_all(cx, words, "header", target->headers);
    put_all(cx, words, "define", target->defines);
    put_all(cx, words, "function", target->functions);
    put_all(cx, words, "dep", target->deps);
    put_all(cx, words, "file", target->source_files);
    ct_list_add_optional(cx, words, target->has_sources ? "sources=" : NULL);
    ct_list_add_optional(cx, words, target->is_always_linked ? "alwayslink=" : NULL);
    ct_list_add_optional(cx, words, target->has_open_defines ? "open=" : NULL);
    ct_list_add_optional(cx, words, target->is_for_tests ? "testonly=" : NULL);
}

ct_outline ct_outline_read(ct_context *cx, ct_list words) {
    ct_outline outline = {0};
    CT_EACH(word, words) {
        const char *label = ct_skip_prefix(word, "label="), *actual = ct_skip_prefix(word, "actual=");
        if (label) {
            CT_PUSH(cx, &outline, (ct_outline_target){.label = label});
        }
        if (!outline.count) {
            continue;
        }
        ct_outline_target *target = &outline.items[outline.count - 1];
        target->actual = actual ? actual : target->actual;
        ct_list_add_optional(cx, &target->headers, ct_skip_prefix(word, "header="));
        ct_list_add_optional(cx, &target->defines, ct_skip_prefix(word, "define="));
        ct_list_add_optional(cx, &target->functions, ct_skip_prefix(word, "function="));
        ct_list_add_optional(cx, &target->deps, ct_skip_prefix(word, "dep="));
        ct_list_add_optional(cx, &target->source_files, ct_skip_prefix(word, "file="));
        target->has_sources |= ct_equal(word, "sources=");
        target->is_always_linked |= ct_equal(word, "alwayslink=");
        target->has_open_defines |= ct_equal(word, "open=");
        target->is_for_tests |= ct_equal(word, "testonly=");
    }
    CT_EACH_ITEM(ct_outline_target, target, outline) {
        ct_map_set(cx, &outline.by_label, target->label, target);
    }
    return outline;
}

const ct_outline_target *ct_outline_find(const ct_outline *outline, const char *label) {
    const ct_outline_target *target = ct_map_get(&outline->by_label, label);
    for (int count = 0; target && target->actual; count++) {
        target = count < LONGEST_CHAIN_OF_ALIASES ? ct_map_get(&outline->by_label, target->actual) : NULL;
    }
    return target;
}

/* Adds the defines of each target that counts to `defines`, and returns the labels that were reached. */
static ct_list walk(ct_context *cx, const ct_outline *outline, const ct_outline_target *target,
                    bool (*counts)(void *, const ct_outline_target *), void *data, ct_list *defines) {
    ct_list labels = ct_list_copy(cx, CT_LIST(target->label));
    ct_map seen = {0};
    for (size_t i = 0; i < labels.count; i++) {
        const ct_outline_target *each = ct_outline_find(outline, labels.items[i]);
        if (each && ct_map_add_key(cx, &seen, each->label) && (!i || !counts || counts(data, each))) {
            ct_list_extend(cx, defines, each->defines);
            ct_list_extend(cx, &labels, each->deps);
        }
    }
    return labels;
}

ct_list ct_outline_needs(ct_context *cx, const ct_outline *outline, const ct_outline_target *target) {
    ct_list labels = walk(cx, outline, target, NULL, NULL, &(ct_list){0}), names = {0};
    CT_EACH(label, labels) {
        const char *name = label + strspn(label, "@");
        ct_list_add_optional(cx, &names, *name != '/' ? ct_copy(cx, name, strcspn(name, "/")) : NULL);
    }
    return ct_list_unique(cx, names);
}

ct_list ct_outline_defines(ct_context *cx, const ct_outline *outline, const ct_outline_target *target,
                           bool (*counts)(void *, const ct_outline_target *), void *data) {
    ct_list defines = {0};
    walk(cx, outline, target, counts, data, &defines);
    return ct_list_unique(cx, defines);
}
