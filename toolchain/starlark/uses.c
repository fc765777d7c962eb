#include "starlark/uses.h"

#include <stdint.h>

#include "starlark/lexer.h"

#define NONE SIZE_MAX

enum { DEEPEST_NESTING = 200 };

struct indexes {
    size_t *items;
    size_t count, capacity;
};

/* What is known around one token. */
struct place {
    size_t bracket;  /* the innermost open one, or NONE */
    size_t start;    /* of its statement, or of its item between that bracket's commas */
    size_t keyword;  /* the nearest before it in there that decides what the expression is for, or NONE */
    size_t function; /* the `def` at the top of the file that holds it, or NONE */
};

struct file {
    ct_context *cx;
    ct_tokens tokens;
    struct place *places;
    bool exports;
    ct_map origins;   /* from a loaded name to the repository in its load's label, with the @ */
    ct_map defined;   /* the names of its functions */
    ct_map reads;     /* from a name to the struct indexes at which it is read */
    ct_map variables; /* from FUNCTION SHAPE ORIGIN NAME to what becomes of a value in it, as an unsigned */
};

/* A value on its way out through the expressions around it. */
struct flow {
    size_t first, last;
    const char *origin;
    bool is_element; /* it is in a list or a dictionary by now */
    bool is_whole;   /* nothing has been added to it */
    unsigned depth;
};

/* Whether the token is a word or mark among `texts`, which has a space on both sides of each. */
static bool is(const struct file *file, size_t at, const char *texts) {
    if (at >= file->tokens.count || file->tokens.items[at].kind == CT_TOKEN_STRING) {
        return false;
    }
    const char *text = file->tokens.items[at].text;
    size_t length = strlen(text);
    for (const char *found = texts; (found = strstr(found, text)); found++) {
        if (found[-1] == ' ' && found[length] == ' ') {
            return true;
        }
    }
    return false;
}

static bool is_name(const struct file *file, size_t at) {
    return at < file->tokens.count && file->tokens.items[at].kind == CT_TOKEN_WORD &&
           !is(file, at, " and def elif else for if in lambda not or return ");
}

static bool is_assignment(const struct file *file, size_t at) {
    return is(file, at, " = ") && !is(file, at + 1, " = ") && !is(file, at - 1, " = ! < > ");
}

/* Whether the bracket at `at` calls or indexes what stands before it. */
static bool is_postfix(const struct file *file, size_t at) {
    return is(file, at, " ( [ ") && !file->tokens.items[at].indent && at &&
           (is_name(file, at - 1) || is(file, at - 1, " ) ] } ") || file->tokens.items[at - 1].kind == CT_TOKEN_STRING);
}

static void mark_places(struct file *file) {
    struct {
        struct place *items;
        size_t count, capacity;
    } outer = {0};
    struct place here = {NONE, 0, NONE, NONE};
    for (size_t i = 0; i < file->tokens.count; i++) {
        if (is(file, i, " ) ] } ") && outer.count) {
            here = outer.items[--outer.count];
        }
        size_t indent = file->tokens.items[i].indent;
        if (indent && !is(file, i - 1, " \\ ")) {
            here = (struct place){NONE, i, NONE, indent > 1 ? here.function : NONE};
            here.function = indent == 1 && is(file, i, " def ") ? i : here.function;
        }
        file->places[i] = here;
        if (is(file, i, " ( [ { ")) {
            CT_PUSH(file->cx, &outer, here);
            here = (struct place){i, i + 1, NONE, here.function};
        } else if (is(file, i, " , ") && here.bracket != NONE) {
            here = (struct place){here.bracket, i + 1, NONE, here.function};
        } else if (is(file, i, " : ; ") && here.bracket == NONE) {
            here = (struct place){NONE, i + 1, NONE, here.function};
        } else if (is(file, i, " if elif else for in return lambda : ") || is_assignment(file, i)) {
            here.keyword = i;
        }
    }
}

static unsigned follow(struct file *file, struct flow flow);

/* What becomes of a value that is put in a variable, wherever that is read. */
static unsigned follow_variable(struct file *file, size_t at, struct flow flow) {
    ct_context *cx = file->cx;
    const char *name = file->tokens.items[at].text;
    size_t function = file->places[at].function;
    const char *key = ct_format(cx, "%zu %d%d %s %s", function, flow.is_element, flow.is_whole, flow.origin, name);
    unsigned *uses = ct_map_get(&file->variables, key);
    if (uses) {
        return *uses;
    }
    uses = CT_NEW(cx, unsigned);
    ct_map_set(cx, &file->variables, key, uses);
    if (function == NONE && file->exports && *name != '_') {
        *uses = flow.is_whole ? CT_PASSED_ON : CT_USED_AS_VALUE;
    }
    const struct indexes *reads = ct_map_get(&file->reads, name);
    for (size_t i = 0; reads && i < reads->count; i++) {
        flow.first = flow.last = reads->items[i];
        if (function != NONE && file->places[flow.first].function != function) {
            continue;
        }
        bool grows = is(file, flow.last + 1, " . ") && is(file, flow.last + 2, " append extend ");
        if (flow.is_whole && is(file, flow.last + 1, " ( ")) {
            *uses |= CT_PASSED_ON;
        } else if (!grows && !(is(file, flow.last + 1, " + ") && is_assignment(file, flow.last + 2))) {
            *uses |= follow(file, flow);
        }
    }
    return *uses;
}

static unsigned follow_around(struct file *file, struct flow flow, size_t first, bool is_collection) {
    size_t bracket = file->places[flow.first].bracket;
    return follow(file, (struct flow){first, file->tokens.items[bracket].end, flow.origin,
                                      flow.is_element || is_collection, false, flow.depth});
}

static unsigned use_as_keyword(const char *keyword, struct flow flow, bool is_rule) {
    if (ct_list_matches(CT_LIST("aspects", "requires"), keyword)) {
        return CT_USED_AS_ASPECT;
    }
    if (ct_list_matches(CT_LIST("*providers", "provides"), keyword)) {
        return CT_USED_AS_PROVIDER;
    }
    if (ct_list_matches(CT_LIST("*deps", "*srcs", "*hdrs", "data", "tools", "exports", "plugins", "toolchains",
                                "*compatible_with", "*applicable_licenses", "tests", "embed"),
                        keyword)) {
        return flow.is_element ? CT_USED_AS_LABEL : CT_USED_AS_LABELS;
    }
    if (ct_list_matches(CT_LIST("src", "actual", "main", "dep"), keyword)) {
        return CT_USED_AS_LABEL;
    }
    if (flow.is_whole && ct_list_matches(CT_LIST("*rule*", "*macro*", "*func*", "*_fn", "impl*"), keyword)) {
        return CT_PASSED_ON;
    }
    /* A macro may test any other argument. */
    bool is_attribute = is_rule || ct_list_matches(CT_LIST("*opts", "*defines", "includes", "features"), keyword);
    return is_attribute && !flow.is_element ? CT_USED_AS_ATTRIBUTE : CT_USED_AS_VALUE;
}

static unsigned follow_into_call(struct file *file, struct flow flow, struct place place) {
    size_t callee = place.bracket - 1, base = callee;
    while (is(file, base - 1, " . ") && is_name(file, base - 2)) {
        base -= 2;
    }
    if (!is_name(file, callee) || is(file, base - 1, " . ")) {
        return CT_USED_AS_VALUE;
    }
    const char *name = file->tokens.items[base].text, *origin = ct_map_get(&file->origins, name);
    const char *keyword = is_assignment(file, place.start + 1) ? file->tokens.items[place.start].text : NULL;
    if (is(file, base - 1, " def ")) {
        return keyword ? follow_variable(file, place.start, flow) : CT_USED_AS_VALUE;
    }
    if (ct_equal(origin, flow.origin)) {
        return 0; /* a stand-in looks at none of its arguments */
    }
    if (base == callee && is(file, callee, " select ")) {
        return follow_around(file, flow, callee, false);
    }
    if (base + 2 == callee && is(file, callee, " append extend ")) {
        flow.is_element |= is(file, callee, " append ");
        flow.is_whole = false;
        return follow_variable(file, base, flow);
    }
    if (!keyword) {
        bool is_rule_to_call = flow.is_whole && place.start == place.bracket + 1 && is(file, flow.last + 1, " , ") &&
                               (is(file, flow.last + 2, " name * ") || is(file, callee, " maybe "));
        return is_rule_to_call ? CT_PASSED_ON : CT_USED_AS_VALUE;
    }
    /* Only a rule's name has a _ in it, among those that Bazel offers with no load. */
    bool is_rule = base == callee ? !origin && !ct_map_get(&file->defined, name) &&
                                        (strchr(name, '_') || is(file, callee, " genrule filegroup "))
                                  : ct_equal(name, "native");
    return use_as_keyword(keyword, flow, is_rule && (place.function != NONE || !file->exports));
}

static unsigned follow_in_statement(struct file *file, struct flow flow, struct place place) {
    if (is(file, place.start, " return ")) {
        return flow.is_whole ? CT_PASSED_ON : CT_USED_AS_VALUE;
    }
    if (is_name(file, place.start) && place.start < flow.first &&
        (is_assignment(file, place.start + 1) ||
         (is(file, place.start + 1, " + ") && is_assignment(file, place.start + 2)))) {
        flow.is_whole &= is_assignment(file, place.start + 1);
        return follow_variable(file, place.start, flow);
    }
    return place.start == flow.first ? CT_USED_AS_STATEMENT : CT_USED_AS_VALUE;
}

static unsigned follow(struct file *file, struct flow flow) {
    struct place place = file->places[flow.first];
    size_t before = flow.first - 1, after = flow.last + 1;
    bool ends = after >= file->tokens.count || file->tokens.items[after].indent;
    bool starts = flow.first == place.start;
    if (++flow.depth > DEEPEST_NESTING || is(file, place.keyword, " if elif for in lambda ") ||
        !(starts || is(file, before, " + : else return \\ ") || is_assignment(file, before)) ||
        !(ends || is(file, after, " + , : ; ) ] } if for \\ "))) {
        return CT_USED_AS_VALUE;
    }
    flow.is_whole &= !is(file, before, " + ") && (ends || !is(file, after, " + "));
    if (place.bracket == NONE) {
        return follow_in_statement(file, flow, place);
    }
    if (is_postfix(file, place.bracket)) {
        return is(file, place.bracket, " ( ") ? follow_into_call(file, flow, place) : CT_USED_AS_VALUE;
    }
    bool is_in_select = is(file, place.bracket, " { ") && is(file, place.bracket - 2, " select ");
    if (is_in_select && is(file, after, " : ")) {
        return CT_USED_AS_LABEL;
    }
    /* Only a list of labels may lie in a select(): it cannot hold another. */
    unsigned uses = follow_around(file, flow, place.bracket, !is_in_select && !is(file, place.bracket, " ( "));
    return is_in_select && uses & CT_USED_AS_ATTRIBUTE ? CT_USED_AS_VALUE : uses;
}

static bool call_has_name(const struct file *file, size_t bracket) {
    for (size_t i = bracket + 1; i < file->tokens.items[bracket].end; i++) {
        if (file->places[i].start == i &&
            (is(file, i, " name ") ? is_assignment(file, i + 1) : is(file, i, " * ") && is(file, i + 1, " * "))) {
            return true;
        }
        i = is(file, i, " ( [ { ") ? file->tokens.items[i].end : i;
    }
    return false;
}

static ct_occurrence occurrence_at(struct file *file, size_t at, const char *origin) {
    ct_list fields = {0};
    struct flow flow = {at, at, origin, .is_whole = true};
    for (; is(file, flow.last + 1, " . ") && is_name(file, flow.last + 2); flow.last += 2) {
        ct_list_add(file->cx, &fields, file->tokens.items[flow.last + 2].text);
    }
    ct_occurrence occurrence = {ct_list_join(file->cx, fields, "."),
                                .is_called = is(file, flow.last + 1, " ( ") && is_postfix(file, flow.last + 1)};
    if (occurrence.is_called) {
        occurrence.has_name = call_has_name(file, flow.last + 1);
        flow.last = file->tokens.items[flow.last + 1].end;
    }
    occurrence.uses = follow(file, flow);
    /* No target can be declared while a .bzl file loads. */
    if (occurrence.is_called && file->exports && file->places[at].function == NONE) {
        occurrence.uses |= CT_USED_AS_VALUE;
    }
    return occurrence;
}

/* Adds the names that the load statement at `at` binds. */
static void read_load(struct file *file, size_t at, ct_list *names) {
    const ct_token *tokens = file->tokens.items;
    const char *label = tokens[at + 2].text,
               *origin = ct_copy(file->cx, label, *label == '@' ? strcspn(label, "/") : 0);
    for (size_t i = at + 3; i < tokens[at + 1].end; i++) {
        if (file->places[i].start == i) {
            ct_map_set(file->cx, &file->origins, tokens[i].text, origin);
            ct_list_add(file->cx, names, tokens[i].text);
        }
    }
}

static ct_list index_names(struct file *file) {
    ct_context *cx = file->cx;
    ct_list loaded = {0};
    for (size_t i = 0; i < file->tokens.count; i++) {
        const char *name = file->tokens.items[i].text;
        if (is(file, i, " load ") && is(file, i + 1, " ( ") && i + 2 < file->tokens.count) {
            read_load(file, i, &loaded);
            i = file->tokens.items[i + 1].end;
        } else if (is(file, i - 1, " def ") ||
                   (is_name(file, i) && is_assignment(file, i + 1) && file->places[i].bracket == NONE)) {
            ct_map_add_key(cx, &file->defined, name);
        } else if (is_name(file, i) && !is(file, i - 1, " . ") && !is_assignment(file, i + 1)) {
            size_t bracket = file->places[i].bracket;
            if (bracket != NONE && is(file, bracket - 2, " def ") && file->places[i].keyword == NONE) {
                ct_map_add_key(cx, &file->defined, name); /* a parameter */
                continue;
            }
            struct indexes *reads = ct_map_get(&file->reads, name);
            if (!reads) {
                reads = CT_NEW(cx, struct indexes);
                ct_map_set(cx, &file->reads, name, reads);
            }
            CT_PUSH(cx, reads, i);
        }
    }
    return loaded;
}

ct_map ct_uses_read(ct_context *cx, const char *text, bool exports) {
    struct file file = {cx, ct_tokens_of(cx, text), .exports = exports};
    file.places = ct_alloc(cx, (file.tokens.count + 1) * sizeof *file.places);
    mark_places(&file);
    ct_list loaded = index_names(&file);
    ct_map found = {0};
    CT_EACH(name, loaded) {
        const struct indexes *reads = ct_map_get(&file.reads, name);
        const char *origin = ct_map_get(&file.origins, name);
        ct_occurrences *occurrences = CT_NEW(cx, ct_occurrences);
        for (size_t i = 0; *origin && reads && i < reads->count; i++) {
            CT_PUSH(cx, occurrences, occurrence_at(&file, reads->items[i], origin));
        }
        ct_map_set(cx, &found, name, occurrences);
    }
    return found;
}
