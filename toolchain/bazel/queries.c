#include "bazel/queries.h"

#include "base/buffer.h"
#include "base/file.h"
#include "bazel/json_input.h"

const char *ct_query_set(ct_context *cx, ct_list targets) {
    ct_buffer set = {0};
    ct_buffer_put(cx, &set, "set()");
    CT_EACH(target, targets) {
        const char *excluded = ct_skip_prefix(target, "-");
        ct_buffer_print(cx, &set, " %c \"%s\"", excluded ? '-' : '+', excluded ? excluded : target);
    }
    return set.data;
}

const char *ct_info_value(ct_context *cx, const char *answer, const char *key) {
    ct_list lines = ct_list_split(cx, answer, "\n");
    CT_EACH(line, lines) {
        const char *value = ct_skip_prefix(line, CT_CONCAT(cx, key, ": "));
        if (value) {
            return value;
        }
    }
    return NULL;
}

ct_bazel_question ct_query_fetch(ct_context *cx, ct_bazel_version bazel, ct_list canonicals, const char *file) {
    ct_buffer set = {0};
    CT_EACH(canonical, canonicals) {
        ct_buffer_print(cx, &set, " \"%s%s//crosstie_no_package:x\"",
                        ct_bazel_has(bazel, CT_BAZEL_CANONICAL_LABELS) ? "@@" : "@", canonical);
    }
    ct_file_put(cx, file, CT_CONCAT(cx, "set(", ct_buffer_text(set), ")"));
    return (ct_bazel_question){"query",
                               .args = ct_list_copy(cx, CT_LIST("--keep_going", CT_CONCAT(cx, "--query_file=", file)))};
}

ct_list ct_query_mapping(ct_context *cx, const char *line) {
    ct_list names = {0};
    const char *apparent;
    json_t *mapping = ct_json_parse(cx, line), *canonical;
    json_object_foreach(mapping, apparent, canonical) {
        ct_list_add(cx, &names, CT_CONCAT(cx, apparent, "=", ct_json_string(cx, canonical)));
    }
    ct_list_sort(names);
    return names;
}

ct_list ct_query_labels(ct_context *cx, const char *answer) {
    ct_list lines = ct_list_split(cx, answer, "\n"), labels = {0};
    CT_EACH(line, lines) {
        /* cquery ends each line with its configuration, in brackets. */
        const char *end = ct_has_suffix(line, ")") ? strrchr(line, '(') : NULL;
        ct_list_add(cx, &labels, ct_trim(cx, end ? ct_copy(cx, line, (size_t)(end - line)) : line));
    }
    return labels;
}

/* Bazel puts each element of its XML on a line. Returns the value of one of that element's attributes, or NULL. */
static const char *xml_attribute(ct_context *cx, const char *line, const char *name) {
    const char *start = CT_CONCAT(cx, " ", name, "=\""), *found = strstr(line, start);
    return found ? ct_copy(cx, found + strlen(start), strcspn(found + strlen(start), "\"")) : NULL;
}

ct_query_targets ct_query_xml_targets(ct_context *cx, const char *answer) {
    ct_query_targets targets = {0};
    ct_list lines = ct_list_split(cx, answer, "\n");
    CT_EACH(line, lines) {
        const char *name = xml_attribute(cx, line, "name"), *value = xml_attribute(cx, line, "value");
        if (name && (strstr(line, "<rule ") || strstr(line, "<source-file "))) {
            CT_PUSH(cx, &targets, (ct_query_target){name, .kind = xml_attribute(cx, line, "class")});
        } else if (name && value && targets.count) {
            ct_list_add(cx, &targets.items[targets.count - 1].attributes, CT_CONCAT(cx, name, "=", value));
        }
    }
    return targets;
}

/* The first line of the stack under "# Rule NAME defined at (most recent call last):". */
static const char *rule_file_in(ct_context *cx, const char *text) {
    const char *title = strstr(text, " defined at (most recent call last):\n#");
    const char *start = title ? strchr(title, '/') : NULL, *end = start ? strstr(start, ".bzl:") : NULL;
    return end ? ct_copy(cx, start, (size_t)(end - start) + strlen(".bzl")) : NULL;
}

/* Each rule follows a comment that says where it stands. */
ct_query_rules ct_query_build_rules(ct_context *cx, const char *answer) {
    ct_query_rules rules = {0};
    while (*answer) {
        const char *next = strstr(answer, "\n# /"), *place = ct_skip_prefix(answer, "# ");
        size_t length = next ? (size_t)(next + 1 - answer) : strlen(answer);
        const char *location = place ? ct_copy(cx, place, strcspn(place, "\n")) : "";
        const char *text = ct_copy(cx, answer, length);
        ct_starlark_calls calls = ct_starlark_read(cx, text, (ct_list){0}).calls;
        CT_EACH_ITEM(ct_starlark_call, call, calls) {
            CT_PUSH(cx, &rules, (ct_query_rule){location, rule_file_in(cx, text), *call});
        }
        answer += length;
    }
    return rules;
}
