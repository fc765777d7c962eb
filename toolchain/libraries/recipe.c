#include "libraries/recipe.h"

#include <stddef.h>

#include "base/path.h"
#include "base/yaml_doc.h"
#include "libraries/pattern.h"
#include "settings/nearest.h"
#include "settings/value.h"
#include "starlark/calls.h"
#include "starlark/label.h"

#define FORMAT "1"
#define TARGETS "targets."

enum field_type { ONE, SEVERAL, DIGIT, TRUTH };
enum field_check { ANY_TEXT, NAME, REPOSITORY, INNER_PATH, LABEL, RULE };

struct field {
    const char *key;
    enum field_type type;
    enum field_check check;
    size_t offset;
};

static const struct field recipe_fields[] = {
    {"name", ONE, NAME, offsetof(ct_recipe, name)},
    {"part-of", ONE, NAME, offsetof(ct_recipe, part_of)},
    {"extends", ONE, NAME, offsetof(ct_recipe, extends)},
    {"repositories", SEVERAL, REPOSITORY, offsetof(ct_recipe, repositories)},
    {"except", SEVERAL, REPOSITORY, offsetof(ct_recipe, exceptions)},
    {"replaces", SEVERAL, NAME, offsetof(ct_recipe, replaces)},
    {"headers", SEVERAL, INNER_PATH, offsetof(ct_recipe, headers)},
    {"header-places", SEVERAL, INNER_PATH, offsetof(ct_recipe, header_places)},
    {"subfolders", SEVERAL, INNER_PATH, offsetof(ct_recipe, subfolders)},
    {"folder", SEVERAL, INNER_PATH, offsetof(ct_recipe, folders)},
    {"rules", SEVERAL, INNER_PATH, offsetof(ct_recipe, rules)},
    {"test-helpers", TRUTH, ANY_TEXT, offsetof(ct_recipe, has_test_helpers)},
    {"flags-on", SEVERAL, NAME, offsetof(ct_recipe, flags_on)},
    {"flags-off", SEVERAL, NAME, offsetof(ct_recipe, flags_off)},
    {"needs", SEVERAL, NAME, offsetof(ct_recipe, needs)},
    {"variables", SEVERAL, NAME, offsetof(ct_recipe, variables)},
    {"version.header", ONE, INNER_PATH, offsetof(ct_recipe, version.header)},
    {"version.macro", SEVERAL, NAME, offsetof(ct_recipe, version.macros)},
    {"version.pkg-config", ONE, INNER_PATH, offsetof(ct_recipe, version.pkg_config)},
    {"version.python", ONE, ANY_TEXT, offsetof(ct_recipe, version.python)},
    {"version.program", SEVERAL, INNER_PATH, offsetof(ct_recipe, version.programs)},
    {"version.digits", DIGIT, ANY_TEXT, offsetof(ct_recipe, version.digits)},
    {"version.parts", DIGIT, ANY_TEXT, offsetof(ct_recipe, version.parts)},
    {0},
};

static const struct field target_fields[] = {
    {"pkg-config", SEVERAL, INNER_PATH, offsetof(ct_recipe_target, pkg_config)},
    {"library", SEVERAL, INNER_PATH, offsetof(ct_recipe_target, libraries)},
    {"optional", SEVERAL, INNER_PATH, offsetof(ct_recipe_target, optional)},
    {"alwayslink", TRUTH, ANY_TEXT, offsetof(ct_recipe_target, is_always_linked)},
    {"python-include", SEVERAL, INNER_PATH, offsetof(ct_recipe_target, python_include)},
    {"source", SEVERAL, INNER_PATH, offsetof(ct_recipe_target, source_files)},
    {"deps", SEVERAL, LABEL, offsetof(ct_recipe_target, deps)},
    {"defines", SEVERAL, ANY_TEXT, offsetof(ct_recipe_target, defines)},
    {"program", SEVERAL, INNER_PATH, offsetof(ct_recipe_target, programs)},
    {"python", ONE, ANY_TEXT, offsetof(ct_recipe_target, python)},
    {"python-metadata", ONE, ANY_TEXT, offsetof(ct_recipe_target, python_metadata)},
    {"alias", ONE, LABEL, offsetof(ct_recipe_target, alias)},
    {"rule", ONE, RULE, offsetof(ct_recipe_target, rule)},
    {0},
};

struct reader {
    ct_context *cx;
    ct_recipe recipe;
    const ct_yaml_entry *entry, *target_entry;
    ct_list placeholders;  /* that the current target's values may use */
    const char *first_key; /* of the current target */
};

static _Noreturn void refuse(const struct reader *reader, const char *what, const char *cause, const char *cure) {
    ct_fail(reader->cx, CT_BAD_INPUT, "%s:%zu: %s\n  %s\n  %s", reader->recipe.path, reader->entry->line, what, cause,
            cure);
}

/* The text with a plain letter in place of each placeholder. */
static const char *without_placeholders(const struct reader *reader, const char *text, bool may_capture) {
    ct_context *cx = reader->cx;
    ct_list names = ct_pattern_placeholders(cx, text);
    if (names.count > CT_MOST_PLACEHOLDERS) {
        refuse(reader, text, "it has more than three placeholders", "write several targets");
    }
    CT_EACH(name, names) {
        if (!ct_is_identifier(name) || (!may_capture && !ct_list_has(reader->placeholders, name))) {
            refuse(reader, ct_format(cx, "{%s} stands for nothing", name),
                   "a value takes its placeholders from the target's label, or the repository's name",
                   "correct its spelling");
        }
        text = ct_replace(cx, text, CT_CONCAT(cx, "{", name, "}"), "x");
    }
    return text;
}

static bool is_whole_label(ct_context *cx, const char *text) {
    ct_label label;
    return ct_label_parse(cx, text, &label) && label.package;
}

static void check_value(const struct reader *reader, const struct field *field, const char *value) {
    ct_context *cx = reader->cx;
    const char *text = without_placeholders(reader, value, field->check == REPOSITORY);
    const char *what = ct_format(cx, "%s is `%s`", field->key, value), *symbol = strchr(text, '%');
    const char *allowed = field->check == REPOSITORY ? CT_NAME_CHARACTERS "/" : CT_NAME_CHARACTERS;
    if ((field->check == NAME || field->check == REPOSITORY) && (!*text || text[strspn(text, allowed)])) {
        refuse(reader, what, "a name has only letters, digits and _ - .", "write several as a list: [one, two]");
    }
    if (field->check == INNER_PATH && (!ct_path_is_inner(cx, text) || strchr(text, ' '))) {
        refuse(reader, what, "it names something inside the library's own folders",
               "leave out any space, leading / and ..");
    }
    if (field->check == LABEL && !is_whole_label(cx, text)) {
        refuse(reader, what, "it takes a whole label", "write it like \"//package:name\"");
    }
    if (field->check == RULE &&
        (!symbol || !ct_is_identifier(symbol + 1) || !is_whole_label(cx, ct_copy(cx, text, (size_t)(symbol - text))))) {
        refuse(reader, what, "it names a macro in a file beside the recipe", "write it like \"//:rules.bzl%macro\"");
    }
    if (field->type == TRUTH && !ct_equal(text, "true")) {
        refuse(reader, what, "it is off unless it is there", "write true, or remove it");
    }
    if (field->type == DIGIT && (strlen(text) != 1 || *text < '1' || *text > '4')) {
        refuse(reader, what, "it is a small count", "write a number from 1 to 4");
    }
}

static const struct field *find_field(const struct reader *reader, const struct field *fields, const char *key) {
    ct_list known = {0};
    for (const struct field *field = fields; field->key; field++) {
        if (ct_equal(field->key, key)) {
            return field;
        }
        ct_list_add(reader->cx, &known, field->key);
    }
    if (fields == recipe_fields) {
        CT_ADD(reader->cx, &known, "format", "targets", "version");
    }
    refuse(reader, CT_CONCAT(reader->cx, key, " is an unknown key"),
           CT_CONCAT(reader->cx, "the nearest known key is ", ct_nearest(reader->cx, key, known)),
           "correct it or remove it");
}

static void set_field(const struct reader *reader, const struct field *fields, const char *key, void *owner) {
    const struct field *field = find_field(reader, fields, key);
    const ct_yaml_entry *entry = reader->entry;
    if (entry->shape == CT_YAML_MAPPING || !entry->values.count ||
        (field->type != SEVERAL && entry->values.count > 1)) {
        refuse(reader, CT_CONCAT(reader->cx, key, " has the wrong kind of value"),
               field->type == SEVERAL ? "it takes a list or one value" : "it takes one value",
               "put the value in quotes if it has a colon or braces");
    }
    CT_EACH(value, entry->values) {
        check_value(reader, field, value);
    }
    void *member = (char *)owner + field->offset;
    if (field->type == SEVERAL) {
        *(ct_list *)member = entry->values;
    } else if (field->type == ONE) {
        *(const char **)member = entry->values.items[0];
    } else if (field->type == TRUTH) {
        *(bool *)member = true;
    } else {
        *(size_t *)member = (size_t)(*entry->values.items[0] - '0');
    }
}

static bool is_target_word(const char *word) {
    return ct_list_has(CT_LIST("headers", "empty", "licence", "license"), word);
}

static void start_target(struct reader *reader, const char *label) {
    ct_context *cx = reader->cx;
    const ct_yaml_entry *entry = reader->entry;
    if (!ct_has_prefix(label, "//") || !is_whole_label(cx, without_placeholders(reader, label, true))) {
        refuse(reader, CT_CONCAT(cx, label, " is not a label"), "each key under targets is a label in the repository",
               "write it in quotes, like \"//:name\"");
    }
    const char *word = entry->shape == CT_YAML_SCALAR ? entry->values.items[0] : "";
    if (entry->shape != CT_YAML_MAPPING && !is_target_word(word)) {
        refuse(reader, CT_CONCAT(cx, label, " does not say what it is"),
               "a target is a mapping, or one of the words headers, empty and licence",
               "write it like {pkg-config: zlib, library: z}");
    }
    reader->target_entry = entry;
    reader->first_key = NULL;
    reader->placeholders = ct_pattern_placeholders(cx, label);
    CT_EACH(repository, reader->recipe.repositories) {
        ct_list_extend(cx, &reader->placeholders, ct_pattern_placeholders(cx, repository));
    }
    const char *whole = strchr(label, ':') ? label : CT_CONCAT(cx, label, ":", ct_path_name(label));
    CT_PUSH(cx, &reader->recipe.targets,
            (ct_recipe_target){whole, .is_empty = ct_equal(word, "empty"), .is_licence = ct_has_prefix(word, "licen")});
}

static bool stands_alone(const char *key) {
    return ct_list_has(CT_LIST("program", "python", "python-metadata", "alias", "rule"), key);
}

static void set_target_field(struct reader *reader, const char *key) {
    ct_recipe_target *target = &reader->recipe.targets.items[reader->recipe.targets.count - 1];
    const char *first = reader->first_key;
    set_field(reader, target_fields, key, target);
    if (!first) {
        reader->first_key = key;
    } else if (stands_alone(first) || stands_alone(key)) {
        refuse(reader, ct_format(reader->cx, "%s has both %s and %s", target->label, first, key),
               "a target with program, python, python-metadata, alias or rule takes no other key",
               "remove one, or write two targets");
    }
}

/* Keys are flat, so "//:a.b" is the field b of "//:a" only if it does not look like a target itself. */
static void read_target_entry(struct reader *reader) {
    const ct_yaml_entry *entry = reader->entry, *parent = reader->target_entry;
    const char *rest = parent && parent->shape == CT_YAML_MAPPING ? ct_skip_prefix(entry->key, parent->key) : NULL;
    bool is_word = entry->shape == CT_YAML_SCALAR && is_target_word(entry->values.items[0]);
    if (rest && *rest == '.' && entry->shape != CT_YAML_MAPPING && !is_word) {
        set_target_field(reader, rest + 1);
    } else {
        start_target(reader, entry->key + strlen(TARGETS));
    }
}

static void read_entry(struct reader *reader) {
    const ct_yaml_entry *entry = reader->entry;
    if (ct_equal(entry->key, "targets") || ct_equal(entry->key, "version")) {
        if (entry->shape != CT_YAML_MAPPING) {
            refuse(reader, CT_CONCAT(reader->cx, entry->key, " is not a mapping"), "it is a section, which holds keys",
                   "write `key: value` on indented lines under it");
        }
    } else if (!ct_equal(entry->key, "format") && !ct_has_prefix(entry->key, TARGETS)) {
        set_field(reader, recipe_fields, entry->key, &reader->recipe);
    }
}

static void check_whole(ct_context *cx, const ct_recipe *recipe) {
    if (recipe->folders.count && recipe->targets.count) {
        ct_fail(
            cx, CT_BAD_INPUT,
            "%s:1: the recipe has both folder and targets\n  a folder has its own BUILD files\n  remove one of them",
            recipe->path);
    }
    if (!recipe->extends && (!recipe->repositories.count || (!recipe->targets.count && !recipe->folders.count))) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s:1: the recipe has no %s\n  it must name the repositories that it serves, and their targets\n"
                "  add that key",
                recipe->path, recipe->repositories.count ? "targets" : "repositories");
    }
    if (!recipe->version.header != !recipe->version.macros.count) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s:1: version has only one of header and macro\n  the version is that macro in that header\n"
                "  give both",
                recipe->path);
    }
}

ct_recipe ct_recipe_parse(ct_context *cx, const char *path, ct_buffer text) {
    ct_yaml_doc document = ct_yaml_doc_parse(cx, path, text, CT_BAD_INPUT);
    struct reader reader = {.cx = cx,
                            .recipe = {.path = path, .name = ct_path_name(ct_path_with_suffix(cx, path, ""))}};
    reader.entry = ct_yaml_doc_find(&document, "format");
    if (reader.entry && !ct_equal(ct_list_first(reader.entry->values), FORMAT)) {
        refuse(&reader, "the recipe has another format", "this crosstie reads format " FORMAT,
               "install a newer crosstie");
    }
    for (reader.entry = document.first; reader.entry; reader.entry = reader.entry->next) {
        read_entry(&reader);
    }
    for (reader.entry = document.first; reader.entry; reader.entry = reader.entry->next) {
        if (ct_has_prefix(reader.entry->key, TARGETS)) {
            read_target_entry(&reader);
        }
    }
    check_whole(cx, &reader.recipe);
    return reader.recipe;
}

bool ct_recipe_serves(ct_context *cx, const ct_recipe *recipe, const char *repository, ct_list *captures) {
    CT_EACH(pattern, recipe->exceptions) {
        if (ct_pattern_match(cx, pattern, repository, &(ct_list){0})) {
            return false;
        }
    }
    CT_EACH(pattern, recipe->repositories) {
        if (ct_pattern_match(cx, pattern, repository, captures)) {
            return true;
        }
    }
    return false;
}

void ct_recipe_extend(ct_context *cx, ct_recipe *recipe, const ct_recipe *base) {
    ct_recipe whole = *base;
    for (const struct field *field = recipe_fields; field->key; field++) {
        ct_list *list = (ct_list *)((char *)&whole + field->offset);
        if (field->type == SEVERAL && !ct_has_prefix(field->key, "version.")) {
            *list = ct_list_copy(cx, *list);
            ct_list_extend(cx, list, *(const ct_list *)((const char *)recipe + field->offset));
        }
    }
    const ct_recipe_version *own = &recipe->version;
    if (own->header || own->pkg_config || own->python || own->programs.count) {
        whole.version = *own;
    }
    whole.version.digits = own->digits ? own->digits : whole.version.digits;
    whole.version.parts = own->parts ? own->parts : whole.version.parts;
    whole.part_of = recipe->part_of ? recipe->part_of : base->part_of;
    whole.has_test_helpers |= recipe->has_test_helpers;
    whole.targets.items = NULL;
    whole.targets.count = whole.targets.capacity = 0;
    bool keeps_first = base->targets.count;
    CT_EACH_ITEM(ct_recipe_target, target, recipe->targets) {
        keeps_first = keeps_first && !ct_equal(target->label, base->targets.items[0].label);
    }
    if (keeps_first) {
        CT_PUSH(cx, &whole.targets, base->targets.items[0]);
    }
    CT_EACH_ITEM(ct_recipe_target, target, recipe->targets) {
        CT_PUSH(cx, &whole.targets, *target);
    }
    for (size_t i = 1; i < base->targets.count; i++) {
        CT_PUSH(cx, &whole.targets, base->targets.items[i]);
    }
    whole.more_paths = ct_list_copy(cx, base->more_paths);
    ct_list_add(cx, &whole.more_paths, recipe->path);
    *recipe = whole;
}

const char *ct_recipe_site_name(const ct_recipe *recipe) { return recipe->part_of ? recipe->part_of : recipe->name; }
