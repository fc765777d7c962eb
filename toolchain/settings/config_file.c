#include "settings/config_file.h"

#include <errno.h>

#include "base/file.h"
#include "base/path.h"
#include "settings/keys.h"
#include "settings/nearest.h"

#define FILE_NAME "crosstie.yaml"

struct schema {
    ct_map keys;     /* to a ct_key */
    ct_map sections; /* such as "target" and "target.tools" */
    ct_list names;   /* of both */
};

static void add_key(ct_context *cx, struct schema *schema, const char *name, const ct_key *key) {
    ct_map_set(cx, &schema->keys, name, key);
    ct_list_add(cx, &schema->names, name);
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        const char *section = ct_copy(cx, name, (size_t)(dot - name));
        if (ct_map_add_key(cx, &schema->sections, section)) {
            ct_list_add(cx, &schema->names, section);
        }
    }
}

static struct schema make_schema(ct_context *cx) {
    struct schema schema = {0};
    ct_key_list keys = ct_keys_expanded(cx);
    CT_EACH_ITEM(ct_key, key, keys) {
        if (key->name) {
            add_key(cx, &schema, ct_key_name(cx, key, CT_TARGET), key);
        }
        if (key->name && key->per_role) {
            add_key(cx, &schema, ct_key_name(cx, key, CT_EXEC), key);
        }
    }
    return schema;
}

static void check_variable(ct_context *cx, const char *variable, const char *value, const char *place) {
    if (!*variable || strpbrk(variable, "= ")) {
        ct_fail(cx, CT_BAD_INPUT, "%s is no variable\n  a name has no space or =\n  write `NAME: value`", place);
    }
    if (value && (strstr(value, CT_CONCAT(cx, "$", variable)) || strstr(value, CT_CONCAT(cx, "${", variable)))) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s is %s\n  variables are not expanded\n"
                "  write the whole value, or set it in your shell and name it in env.keep",
                place, value);
    }
}

static void check_section(ct_context *cx, const ct_yaml_entry *entry, const char *place) {
    if (entry->shape == CT_YAML_SCALAR || entry->shape == CT_YAML_SEQUENCE) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s has a value of its own\n  it is a section, which holds keys\n"
                "  write `key: value` on indented lines under it, with a space after each colon",
                place);
    }
}

static const ct_key *find_key(ct_context *cx, const struct schema *schema, const ct_yaml_entry *entry,
                              const char *place) {
    const char *variable = ct_skip_prefix(entry->key, CT_ENV_SET_PREFIX);
    if (variable) {
        check_variable(cx, variable, ct_list_first(entry->values), place);
        return &ct_keys[CT_KEY_ENV_SET];
    }
    const char *repository = ct_skip_prefix(entry->key, CT_SOURCES_PREFIX);
    if (repository) {
        ct_value_parse_name(cx, repository, "+~", (ct_value_place){.name = place});
        return &ct_keys[CT_KEY_SOURCES];
    }
    const ct_key *key = ct_map_get(&schema->keys, entry->key);
    if (!key) {
        ct_fail(cx, CT_BAD_INPUT, "%s is an unknown key\n  the nearest known key is %s\n  correct it or remove it",
                place, ct_nearest(cx, entry->key, schema->names));
    }
    return key;
}

static ct_list parse_entry(ct_context *cx, ct_inputs *inputs, const ct_yaml_entry *entry, enum ct_value_type type,
                           ct_value_place place) {
    if (entry->shape == CT_YAML_SCALAR) {
        return ct_value_parse(cx, inputs, type, entry->values.items[0], place);
    }
    bool takes_list = ct_value_type_is_list(type);
    if (entry->shape == CT_YAML_MAPPING || !takes_list) {
        ct_fail(cx, CT_BAD_INPUT, "%s is a %s\n  it takes %s\n  put the value in quotes if it has a colon or brackets",
                place.name, entry->shape == CT_YAML_MAPPING ? "mapping" : "list",
                takes_list ? "a list or one value" : "one value");
    }
    return ct_value_parse_items(cx, type, entry->values, place);
}

ct_yaml_doc ct_config_parse(ct_context *cx, ct_inputs *inputs, const char *path, ct_buffer text, const char *dir) {
    ct_yaml_doc typed = ct_yaml_doc_parse(cx, path, text, CT_BAD_INPUT), config = {.path = path};
    struct schema schema = make_schema(cx);
    for (const ct_yaml_entry *entry = typed.first; entry; entry = entry->next) {
        ct_value_place place = {.name = ct_format(cx, "%s:%zu: %s", path, entry->line, entry->key), .dir = dir};
        if (ct_map_get(&schema.sections, entry->key)) {
            check_section(cx, entry, place.name);
            continue;
        }
        const ct_key *key = find_key(cx, &schema, entry, place.name);
        if (entry->shape != CT_YAML_NULL) {
            ct_list values = parse_entry(cx, inputs, entry, key->type, place);
            ct_yaml_doc_add(cx, &config, entry->key, entry->shape, values)->line = entry->line;
        }
    }
    return config;
}

static ct_yaml_doc read_file(ct_context *cx, ct_inputs *inputs, const char *path) {
    ct_buffer text;
    if (ct_inputs_read(cx, inputs, path, CT_MIB, &text)) {
        return ct_config_parse(cx, inputs, path, text, ct_path_parent(cx, path));
    }
    if (errno == ENOENT && !strchr(ct_path_name(path), '.')) {
        ct_fail(cx, CT_BAD_INPUT,
                "cannot read the configuration %s\n  there is no such file\n"
                "  name a YAML file; Bazel's own --config goes after the command",
                path);
    }
    ct_fail(cx, CT_BAD_INPUT, "cannot read the configuration %s\n  %s\n  name a YAML file of at most 1 MiB", path,
            strerror(errno));
}

ct_yaml_doc ct_config_load(ct_context *cx, ct_inputs *inputs, const char *workspace_root, const char *named) {
    if (named) {
        return read_file(cx, inputs, named);
    }
    const char *usual = ct_path_join(cx, workspace_root, FILE_NAME);
    ct_inputs_watch(cx, inputs, usual);
    if (ct_inputs_exists(cx, inputs, usual) || ct_inputs_is_link(cx, inputs, usual)) {
        return read_file(cx, inputs, usual);
    }
    ct_list misplaced =
        CT_LIST(ct_path_join(cx, workspace_root, "crosstie.yml"), ct_path_join(cx, workspace_root, "." FILE_NAME),
                ct_path_join(cx, inputs->start_dir, FILE_NAME));
    CT_EACH(path, misplaced) {
        if (ct_inputs_exists(cx, inputs, path)) {
            ct_fail(cx, CT_BAD_INPUT,
                    "%s would be ignored\n  the configuration is " FILE_NAME " at the workspace root\n"
                    "  rename it to %s",
                    path, usual);
        }
    }
    return (ct_yaml_doc){0};
}
