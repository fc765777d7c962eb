#include "cli/options.h"

#include <stdio.h>

#include "base/env.h"
#include "model/names.h"
#include "settings/nearest.h"

enum effect { SETS_KEY, CONFIG, OUT, BAZEL, FLAVOR, REPOSITORY, REPLAY, RECORDED, JSON };

struct option {
    enum effect effect;
    const char *name;
    const char *value_name; /* NULL for a switch */
    const char *help;       /* NULL for one that the list of options leaves out */
    const ct_key *key;
};

static const struct option own_options[] = {
    {CONFIG, "--config", "FILE", .help = "read FILE instead of crosstie.yaml at the workspace root"},
    {OUT, "--out", "DIR", .help = "the package to write, instead of " CT_DEFAULT_PACKAGE},
    {BAZEL, "--bazel", "PATH", .help = "the Bazel to run, instead of the one on PATH"},
    {FLAVOR, "--flavor", .value_name = "NAME"},
    {REPOSITORY, .name = "--as-dependency"},
    {JSON, .name = "--json"},

    {REPLAY, .name = "--replay"},
    {RECORDED, "--recorded", .value_name = "NAME=VALUE"},
};

struct options {
    struct option *items;
    size_t count, capacity;
};

static struct options all_options(ct_context *cx) {
    struct options all = {0};
    for (size_t i = 0; i < CT_COUNT(own_options); i++) {
        CT_PUSH(cx, &all, own_options[i]);
    }
    for (const ct_key *key = ct_keys; key < ct_keys + CT_KEY_COUNT; key++) {
        if (key->option) {
            CT_PUSH(cx, &all, (struct option){SETS_KEY, key->option, key->option_value, key->help, key});
        }
    }
    return all;
}

static ct_list public_names(ct_context *cx) {
    struct options all = all_options(cx);
    ct_list names = {0};
    CT_EACH_ITEM(struct option, option, all) {
        if (option->help) {
            ct_list_add(cx, &names, option->name);
        }
    }
    return names;
}

const char *ct_cli_misplaced(ct_context *cx, ct_list flags, const char *command) {
    ct_list names = ct_list_without(cx, public_names(cx), "--config");
    for (size_t i = 0; i < flags.count && !ct_equal(flags.items[i], "--"); i++) {
        const char *name = ct_pair_name(cx, flags.items[i]);
        if (ct_list_has(names, name)) {
            return ct_format(cx,
                             "%s is not Bazel's\n  crosstie's own options go before the command\n"
                             "  write `crosstie %s ... %s`",
                             name, name, command);
        }
    }
    return NULL;
}

void ct_cli_refuse_among(ct_context *cx, ct_list flags, const char *command) {
    const char *error = ct_cli_misplaced(cx, flags, command);
    if (error) {
        ct_fail(cx, CT_BAD_INPUT, "%s", error);
    }
}

void ct_cli_print_options(ct_context *cx) {
    struct options all = all_options(cx);
    CT_EACH_ITEM(struct option, option, all) {
        if (option->help) {
            printf("  %-20s %s\n", CT_CONCAT(cx, option->name, " ", option->value_name), option->help);
        }
    }
}

static const struct option *find_option(ct_context *cx, const char *name) {
    struct options all = all_options(cx);
    CT_EACH_ITEM(struct option, option, all) {
        if (ct_equal(option->name, name)) {
            return option;
        }
    }
    ct_fail(cx, CT_BAD_INPUT,
            "%s is an unknown option\n  the nearest known one is %s\n"
            "  see `crosstie --help`; Bazel's own go after the word bazel",
            name, ct_nearest(cx, name, public_names(cx)));
}

static bool is_path(const struct option *option, const char *value) {
    const ct_key *key = option->key;
    if (option->effect == BAZEL || (key && key->type == CT_COMMAND)) {
        return strchr(value, '/');
    }
    return option->effect == CONFIG || (key && (key->type == CT_PATH || key->type == CT_PATHS));
}

/* The values of a list add up, and any other replaces the one before. */
static void set_key(ct_context *cx, ct_inputs *inputs, ct_yaml_doc *values, const ct_key *key, const char *text) {
    /* The shell has already split the command line, so a program is one argument. */
    enum ct_value_type type = key->type == CT_COMMAND ? CT_TEXT : key->type;
    const char *name = ct_key_name(cx, key, CT_TARGET);
    const ct_yaml_entry *earlier = ct_yaml_doc_find(values, name);
    ct_list all = earlier && ct_value_type_is_list(type) ? earlier->values : (ct_list){0};
    ct_value_place place = {.name = key->option, .dir = inputs->start_dir};
    ct_list_extend(cx, &all, ct_value_parse(cx, inputs, type, text, place));
    ct_yaml_doc_add(cx, values, name, CT_YAML_SEQUENCE, all);
}

static void apply(ct_context *cx, ct_inputs *inputs, ct_run_options *options, const struct option *option,
                  const char *value) {
    if (is_path(option, value)) {
        value = ct_inputs_absolute(cx, inputs, value);
    }
    if (option->value_name && option->effect != OUT && option->effect != RECORDED) {
        CT_ADD(cx, &options->repeated, option->name, value);
    }
    switch (option->effect) {
    case SETS_KEY:
        set_key(cx, inputs, &options->settings.values, option->key, value);
        break;
    case CONFIG:
        options->settings.config_path = value;
        break;
    case OUT:
        options->out = value;
        break;
    case BAZEL:
        options->bazel = value;
        break;
    case FLAVOR:
        options->flavor = value;
        break;
    case REPOSITORY:
        options->is_repository = true;
        break;
    case JSON:
        options->json = true;
        break;

    case REPLAY:
        options->settings.replays = true;
        break;
    case RECORDED:
        ct_list_add(cx, &options->settings.recorded, value);
        break;
    }
}

ct_list ct_cli_parse(ct_context *cx, ct_inputs *inputs, ct_run_options *options, ct_list args) {
    size_t at = 0;
    while (at < args.count && *args.items[at] == '-' &&
           !ct_list_has(CT_LIST("--help", "-h", "--version"), args.items[at])) {
        const char *arg = args.items[at++], *value = ct_pair_value(arg);
        const struct option *option = find_option(cx, ct_pair_name(cx, arg));
        if (option->value_name && !strchr(arg, '=') && at < args.count) {
            value = args.items[at++];
        }
        if (option->value_name && !*value) {
            ct_fail(cx, CT_BAD_INPUT, "%s has no value\n  it takes one\n  write %s %s", option->name, option->name,
                    option->value_name);
        }
        if (!option->value_name && strchr(arg, '=')) {
            ct_fail(cx, CT_BAD_INPUT, "%s was given a value\n  it takes none\n  write it alone, or leave it out",
                    option->name);
        }
        apply(cx, inputs, options, option, value);
    }
    return ct_list_tail(cx, args, at);
}
