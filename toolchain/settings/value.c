#include "settings/value.h"

#include <ctype.h>
#include <strings.h>

#include "base/path.h"
#include "base/quote.h"
#include "cc/option.h"

bool ct_value_type_is_list(enum ct_value_type type) { return type != CT_PATH && type != CT_TEXT && type != CT_BOOLEAN; }

static const char *parse_family(ct_context *cx, const char *name, ct_value_place place) {
    const char *family = ct_path_normalize(cx, ct_has_suffix(name, "/*") ? ct_path_parent(cx, name) : name);
    if (*family == '/' || *family == '.' || strpbrk(family, "*?<>\\\"'")) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s: %s is not a header family\n  a family is a subfolder of an include folder\n"
                "  name it as #include does, like absl or google/protobuf",
                place.name, name);
    }
    return family;
}

const char *ct_value_parse_name(ct_context *cx, const char *text, const char *marks, ct_value_place place) {
    const char *name = text + strspn(text, "@");
    bool is_canonical = *marks && (*name == '+' || ct_has_prefix(name, "_main~"));
    if (!(isalpha((unsigned char)*name) || is_canonical) || strstr(name, "//") ||
        name[strspn(name, CT_CONCAT(cx, CT_NAME_CHARACTERS, marks))]) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s: %s is not a name\n  a name starts with a letter, and has only letters, digits and _ - .\n"
                "  write it as the project's labels do, like com_google_absl",
                place.name, text);
    }
    return name;
}

static const char *parse_boolean(ct_context *cx, const char *text, ct_value_place place) {
    static const char *const spellings[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < CT_COUNT(spellings); i++) {
        if (strcasecmp(text, spellings[i]) == 0) {
            return spellings[i % 2];
        }
    }
    ct_fail(cx, CT_BAD_INPUT, "%s is %s\n  it is either on or off\n  write true or false", place.name, text);
}

/* NULL for an empty one. */
static const char *parse_path(ct_context *cx, const char *text, ct_value_place place) {
    if (*text == '~' || *text == '$') {
        ct_fail(cx, CT_BAD_INPUT, "%s is %s\n  ~ and variables are not expanded\n  write the whole path", place.name,
                text);
    }
    return *text ? ct_path_anchor(cx, place.dir, text) : NULL;
}

static const char *parse_word(ct_context *cx, enum ct_value_type type, const char *word, ct_value_place place) {
    if (type == CT_FAMILIES) {
        return parse_family(cx, word, place);
    }
    if (type == CT_LIBRARIES && *word == '/' && word[1] != '/') {
        return ct_path_normalize(cx, word);
    }
    return ct_value_parse_name(cx, word, type == CT_REPOSITORIES ? "+~/@" : "", place);
}

static ct_list parse_item(ct_context *cx, enum ct_value_type type, const char *text, ct_value_place place) {
    ct_list values = {0};
    if (type == CT_FAMILIES || type == CT_NAMES || type == CT_LIBRARIES || type == CT_REPOSITORIES) {
        ct_list names = ct_list_split(cx, text, " \t\n,");
        CT_EACH(name, names) {
            ct_list_add(cx, &values, parse_word(cx, type, name, place));
        }
    } else if (type == CT_BOOLEAN) {
        ct_list_add(cx, &values, parse_boolean(cx, text, place));
    } else if (type == CT_PATH || type == CT_PATHS) {
        ct_list_add_optional(cx, &values, parse_path(cx, text, place));
    } else {
        ct_list_add(cx, &values, text);
    }
    return values;
}

/* A % protects the next colon or %. */
static ct_list split_at_colons(ct_context *cx, const char *text) {
    ct_list flags = {0};
    ct_buffer flag = {0};
    for (const char *at = text; *at; at++) {
        if (*at == ':') {
            ct_list_add_optional(cx, &flags, flag.data);
            flag = (ct_buffer){0};
            continue;
        }
        if (*at == '%' && (at[1] == ':' || at[1] == '%')) {
            at++;
        }
        ct_buffer_add(cx, &flag, at, 1);
    }
    ct_list_add_optional(cx, &flags, flag.data);
    return flags;
}

ct_list ct_value_parse(ct_context *cx, ct_inputs *inputs, enum ct_value_type type, const char *text,
                       ct_value_place place) {
    /* A program's path may have a space in it and no quotes around it. */
    if (type == CT_COMMAND && strchr(text, '/') &&
        ct_inputs_is_program(cx, inputs, ct_path_join(cx, place.dir, text))) {
        return parse_item(cx, type, text, place);
    }
    if (type == CT_COMMAND || type == CT_FLAGS || type == CT_PATTERNS) {
        return ct_split_shell(cx, text, place.name);
    }
    return type == CT_BAZEL_FLAGS ? split_at_colons(cx, text) : parse_item(cx, type, text, place);
}

/* Not every space parts two arguments: it may belong to a path, or to a macro's value. */
static bool holds_two_arguments(ct_context *cx, const char *item) {
    const char *before_quotes = ct_copy(cx, item, strcspn(item, "\"'"));
    const char *second_option = strstr(before_quotes, " -");
    if (second_option && second_option[2] != ' ') {
        return true;
    }
    return strchr(item, ' ') && ct_option_awaits_value(ct_copy(cx, item, strcspn(item, " ")));
}

ct_list ct_value_parse_items(ct_context *cx, enum ct_value_type type, ct_list items, ct_value_place place) {
    ct_list values = {0};
    CT_EACH(item, items) {
        if (ct_list_has(CT_LIST("-Wa", "-Wl", "-Wp"), item)) {
            ct_fail(cx, CT_BAD_INPUT,
                    "%s has %s alone\n  inside [ ], YAML splits a flag at its commas\n  put the flag in quotes",
                    place.name, item);
        }
        if (type == CT_FLAGS && holds_two_arguments(cx, item)) {
            ct_fail(cx, CT_BAD_INPUT,
                    "%s has the item `%s`\n  each item of a list is one argument, and this looks like several\n"
                    "  make each an item, or write all the flags as one string, with the shell's quotes",
                    place.name, item);
        }
        ct_list_extend(cx, &values, parse_item(cx, type, item, place));
    }
    return values;
}
