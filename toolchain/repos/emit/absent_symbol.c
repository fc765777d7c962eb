#include "repos/emit/absent_symbol.h"

#include "starlark/calls.h"

enum { DEEPEST_FIELD = 16 };
enum { IN_RULE = CT_USED_AS_LABEL | CT_USED_AS_LABELS | CT_USED_AS_ATTRIBUTE };

/* A symbol, or a field of one. */
struct member {
    const char *name, *path;
    unsigned uses;      /* where it is not called */
    unsigned call_uses; /* of calls with no name */
    bool is_called;
    ct_list value_packages[2]; /* where the value of a call is used, by whether it has a name; * for anywhere */
    ct_list field_names;
    ct_map fields;
};

static struct member *field_of(ct_context *cx, struct member *member, const char *name) {
    struct member *field = ct_map_get(&member->fields, name);
    if (!field) {
        field = CT_NEW(cx, struct member);
        *field = (struct member){name, .path = CT_CONCAT(cx, member->path, ".", name)};
        ct_map_set(cx, &member->fields, name, field);
        ct_list_add(cx, &member->field_names, name);
    }
    return field;
}

static void add_occurrence(ct_context *cx, struct member *member, const ct_occurrence *occurrence,
                           const char *package) {
    ct_list names = ct_list_slice(cx, ct_list_split(cx, occurrence->field, "."), 0, DEEPEST_FIELD);
    CT_EACH(name, names) {
        member = ct_is_identifier(name) ? field_of(cx, member, name) : member;
    }
    if (!occurrence->is_called) {
        member->uses |= occurrence->uses;
        return;
    }
    member->is_called = true;
    member->call_uses |= occurrence->has_name ? 0 : occurrence->uses;
    /* A macro often returns what the rule returns, which is nothing. */
    unsigned harmless = CT_USED_AS_STATEMENT | (occurrence->has_name ? CT_PASSED_ON | CT_USED_AS_LABELS : IN_RULE);
    if (occurrence->uses & ~harmless) {
        ct_list_add(cx, &member->value_packages[occurrence->has_name], package ? package : "*");
    }
}

/* NULL where no one value would fail in each of those places. */
static const char *shape_for(unsigned uses) {
    if (uses & CT_USED_AS_ATTRIBUTE) {
        return uses & CT_USED_AS_LABEL ? NULL : "select";
    }
    if (uses & CT_USED_AS_LABEL) {
        return uses & CT_USED_AS_LABELS ? "either" : "label";
    }
    return "labels";
}

static const char *put_function(ct_context *cx, ct_buffer *text, struct member *member, const char *name) {
    const char *shape = shape_for(member->call_uses);
    /* Under another name, anything may be done with it. */
    bool escapes = member->uses & (CT_PASSED_ON | CT_USED_AS_VALUE);
    ct_list unnamed = escapes || !shape ? CT_LIST("*") : member->value_packages[false];
    ct_buffer_print(cx, text,
                    "def %s(*args, **kwargs):\n    return _absent.call(_ABSENCE, \"%s\", args, kwargs, "
                    "shape = \"%s\", is_macro = %s, value_in = %s, named_value_in = %s)\n",
                    name, member->path, shape ? shape : "labels",
                    escapes || member->call_uses & CT_USED_AS_STATEMENT ? "True" : "False",
                    ct_starlark_list(cx, ct_list_sorted_set(cx, unnamed)),
                    ct_starlark_list(cx, ct_list_sorted_set(cx, member->value_packages[true])));
    return name;
}

static bool is_in_capitals(const char *name) { return !strpbrk(name, "abcdefghijklmnopqrstuvwxyz"); }

/* The expression for it, after any functions that it needs. NULL if it would have to have a value. */
static const char *put_member(ct_context *cx, ct_buffer *text, struct member *member, const char *function) {
    /* These two are only keys, and no target that can be built has the provider or passes the aspect. */
    if (member->uses & CT_USED_AS_PROVIDER || (ct_has_suffix(member->name, "Info") && !member->field_names.count)) {
        return "_absent.provider()";
    }
    if (member->uses & CT_USED_AS_ASPECT || (ct_has_suffix(member->name, "_aspect") && !member->is_called)) {
        return "_absent.aspect()";
    }
    if (member->is_called) {
        return put_function(cx, text, member, function);
    }
    if (member->uses & CT_USED_AS_VALUE) {
        return NULL;
    }
    if (member->field_names.count) {
        ct_list fields = {0}, names = ct_list_sorted_set(cx, member->field_names);
        for (size_t i = 0; i < names.count; i++) {
            const char *value = put_member(cx, text, ct_map_get(&member->fields, names.items[i]),
                                           ct_format(cx, "_%s_%zu", function, i));
            ct_list_add_optional(cx, &fields, value ? ct_format(cx, "\"%s\": %s", names.items[i], value) : NULL);
        }
        return CT_CONCAT(cx, "_absent.struct(_ABSENCE, {", ct_list_join(cx, fields, ", "), "})");
    }
    if (!is_in_capitals(member->name) && !(member->uses & IN_RULE)) {
        return put_function(cx, text, member, function);
    }
    const char *shape = member->uses & CT_PASSED_ON ? NULL : shape_for(member->uses);
    return shape ? ct_format(cx, "_absent.constant(_ABSENCE, \"%s\")", shape) : NULL;
}

bool ct_absent_symbol_put(ct_context *cx, ct_buffer *text, const char *name, ct_symbol_loads loads, bool must_exist) {
    struct member symbol = {name, .path = name};
    for (size_t i = 0; i < loads.count; i++) {
        CT_EACH_ITEM(ct_occurrence, occurrence, loads.items[i]->occurrences) {
            add_occurrence(cx, &symbol, occurrence, loads.items[i]->loader->package);
        }
        /* Bazel gives it to every file, under no load that could be read. */
        symbol.uses |= loads.items[i]->loader->is_bazels_own ? CT_PASSED_ON : 0;
        must_exist |= loads.items[i]->loader->is_bazels_own;
    }
    const char *value = put_member(cx, text, &symbol, name);
    bool is_safe = value;
    if (!value && must_exist) {
        symbol.uses &= ~(unsigned)(CT_USED_AS_VALUE | CT_PASSED_ON | CT_USED_AS_ATTRIBUTE);
        value = put_member(cx, text, &symbol, name);
    }
    if (value && !ct_equal(value, name)) {
        ct_buffer_print(cx, text, "%s = %s\n", name, value);
    }
    return is_safe;
}
