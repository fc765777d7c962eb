#include "settings/settings.h"

#include "base/env.h"
#include "base/path.h"
#include "settings/config_file.h"
#include "settings/shell.h"
#include "settings/variables.h"

static void gather_role(ct_context *cx, const ct_settings *settings, const char *name, ct_list *values) {
    const ct_yaml_doc *sources[] = {&settings->options, &settings->file};
    for (size_t i = 0; i < CT_COUNT(sources); i++) {
        const ct_yaml_entry *entry = ct_yaml_doc_find(sources[i], name);
        if (entry) {
            ct_list_extend(cx, values, entry->values);
        }
    }
}

ct_list ct_settings_gather(ct_context *cx, const ct_settings *settings, ct_scope scope, enum ct_key_id id) {
    ct_list values = {0};
    gather_role(cx, settings, ct_key_name(cx, &ct_keys[id], scope.role), &values);
    if (scope.inherits) {
        gather_role(cx, settings, ct_key_name(cx, &ct_keys[id], CT_TARGET), &values);
    }
    return ct_list_unique(cx, values);
}

static ct_list kept_variables(ct_context *cx, const ct_settings *settings, ct_list env, ct_list patterns) {
    ct_list all = ct_settings_gather(cx, settings, CT_TARGET_SCOPE, CT_KEY_ENV_KEEP);
    ct_list_extend(cx, &all, patterns);
    return ct_variables_matching(cx, env, all);
}

static ct_list variables_of_file(ct_context *cx, const ct_settings *settings) {
    ct_list env = {0};
    for (const ct_yaml_entry *entry = settings->file.first; entry; entry = entry->next) {
        const char *name = ct_skip_prefix(entry->key, CT_ENV_SET_PREFIX);
        if (name) {
            ct_list_add(cx, &env, CT_CONCAT(cx, name, "=", entry->values.items[0]));
        }
    }
    ct_list_sort(env);
    return env;
}

ct_list ct_settings_variables(ct_context *cx, const ct_settings *settings, ct_list env, ct_list patterns) {
    ct_list selected = ct_env_merge(cx, kept_variables(cx, settings, env, patterns), variables_of_file(cx, settings));
    ct_list_sort(selected);
    return selected;
}

/* All of `env` that generation can depend on. */
static ct_list relevant_variables(ct_context *cx, const ct_settings *settings, ct_list env) {
    ct_list patterns = ct_keys_variables(cx);
    ct_list_extend(cx, &patterns, ct_variables_for_python());
    ct_list_extend(cx, &patterns, ct_variables_for_compilers());
    return kept_variables(cx, settings, env, patterns);
}

static void check_kept_patterns(ct_context *cx, const ct_settings *settings) {
    ct_list patterns = ct_settings_gather(cx, settings, CT_TARGET_SCOPE, CT_KEY_ENV_KEEP);
    CT_EACH(pattern, patterns) {
        if (strpbrk(pattern, "=, $")) {
            ct_fail(cx, CT_BAD_INPUT,
                    "env.keep or --keep-env has `%s`\n  that is not the name of one variable\n"
                    "  list each name or pattern by itself; values go in env.set",
                    pattern);
        }
    }
}

static ct_list variables_to_record(ct_context *cx, const ct_settings *settings, ct_inputs *inputs, ct_list env) {
    ct_list recorded = ct_env_merge(cx, relevant_variables(cx, settings, env), ct_shell_variables(cx, inputs, env));
    ct_env_set(cx, &recorded, "LANG",
               ct_env_get(recorded, "LANG") ? ct_env_get(recorded, "LANG") : ct_shell_locale(env));
    return recorded;
}

static ct_list replay(ct_context *cx, const ct_settings *settings, ct_inputs *inputs, ct_list env, ct_list recorded) {
    /* A name alone stands for the caller's value: that is how bin/bazel passes a secret. */
    recorded = ct_list_copy(cx, recorded);
    for (size_t i = 0; i < recorded.count; i++) {
        const char *name = recorded.items[i], *value = strchr(name, '=') ? NULL : ct_env_get(env, name);
        recorded.items[i] = strchr(name, '=') ? name : CT_CONCAT(cx, name, "=", value ? value : "");
    }
    ct_list callers_own = variables_to_record(cx, settings, inputs, env);
    CT_EACH(entry, callers_own) {
        ct_env_set(cx, &env, ct_pair_name(cx, entry), NULL);
    }
    return ct_env_merge(cx, env, recorded);
}

ct_settings ct_settings_load(ct_context *cx, ct_inputs *inputs, const char *workspace_root,
                             const ct_settings_options *options, ct_list caller_env, ct_list bazel_env) {
    ct_settings settings = {.options = options->values,
                            .file = ct_config_load(cx, inputs, workspace_root, options->config_path)};
    check_kept_patterns(cx, &settings);
    ct_list env = options->replays ? replay(cx, &settings, inputs, caller_env, options->recorded) : caller_env;
    settings.recorded = variables_to_record(cx, &settings, inputs, env);

    ct_list changes = relevant_variables(cx, &settings, bazel_env);
    /* Bazel's PATH is for actions. The compilers, and Bazel itself, are the shell's. */
    ct_env_set(cx, &changes, "PATH", NULL);
    settings.env = ct_env_merge(cx, ct_env_merge(cx, env, changes), variables_of_file(cx, &settings));
    settings.shell = ct_shell_variables(cx, inputs, settings.env);
    return settings;
}

const char *ct_settings_absolute(ct_context *cx, const ct_settings *settings, ct_inputs *inputs, ct_origin origin,
                                 const char *path) {
    if (origin.kind != CT_FROM_FILE || *path == '/') {
        return ct_inputs_absolute(cx, inputs, path);
    }
    return ct_path_anchor(cx, ct_path_parent(cx, settings->file.path), path);
}

/* The first argument is a program. A later one is only if it can be run, as after a launcher. */
static ct_list with_absolute_programs(ct_context *cx, const ct_settings *settings, ct_inputs *inputs,
                                      ct_setting command) {
    ct_list args = {0};
    CT_EACH(arg, command.values) {
        const char *path = strchr(arg, '/') ? ct_settings_absolute(cx, settings, inputs, command.origin, arg) : arg;
        bool is_program = path != arg && (!args.count || ct_inputs_is_program(cx, inputs, path));
        ct_list_add(cx, &args, is_program ? path : arg);
    }
    return args;
}

/* A value from a variable is still one unparsed string. */
static ct_setting find_for_role(ct_context *cx, const ct_settings *settings, enum ct_role role, const ct_key *key) {
    const char *name = ct_key_name(cx, key, role);
    const ct_yaml_entry *entry = name ? ct_yaml_doc_find(&settings->options, name) : NULL;
    if (entry) {
        return (ct_setting){entry->values, {CT_FROM_OPTION, key->option}};
    }
    entry = name ? ct_yaml_doc_find(&settings->file, name) : NULL;
    if (entry) {
        const char *origin = CT_CONCAT(cx, name, " in ", ct_path_name(settings->file.path));
        return (ct_setting){entry->values, {CT_FROM_FILE, origin}};
    }
    const char *variables[] = {ct_key_variable(cx, key, role), key->second_variable};
    for (size_t i = 0; i < CT_COUNT(variables); i++) {
        const char *value = variables[i] ? ct_env_get(settings->env, variables[i]) : NULL;
        if (value) {
            return (ct_setting){ct_list_copy(cx, CT_LIST(value)), {CT_FROM_ENV, variables[i]}};
        }
    }
    return (ct_setting){0};
}

static ct_setting find(ct_context *cx, const ct_settings *settings, ct_scope scope, const ct_key *key) {
    ct_setting setting = find_for_role(cx, settings, scope.role, key);
    if (setting.origin.kind == CT_UNSET && scope.inherits) {
        return find_for_role(cx, settings, CT_TARGET, key);
    }
    return setting;
}

ct_setting ct_settings_get(ct_context *cx, const ct_settings *settings, ct_inputs *inputs, ct_scope scope,
                           const ct_key *key) {
    ct_setting setting = find(cx, settings, scope, key);
    if (setting.origin.kind == CT_FROM_ENV) {
        ct_value_place place = {.name = setting.origin.text, .dir = inputs->start_dir};
        setting.values = ct_value_parse(cx, inputs, key->type, setting.values.items[0], place);
    } else if (setting.origin.kind == CT_FROM_FILE && key->type == CT_COMMAND) {
        setting.values = with_absolute_programs(cx, settings, inputs, setting);
    }
    return setting;
}

const char *ct_settings_text(ct_context *cx, const ct_settings *settings, ct_scope scope, enum ct_key_id id) {
    return ct_list_first(find(cx, settings, scope, &ct_keys[id]).values);
}

bool ct_settings_bool(ct_context *cx, const ct_settings *settings, ct_scope scope, enum ct_key_id id, bool otherwise) {
    const char *text = ct_settings_text(cx, settings, scope, id);
    return text ? ct_equal(text, "true") : otherwise;
}

bool ct_settings_forces(ct_context *cx, const ct_settings *settings) {
    return ct_settings_bool(cx, settings, CT_TARGET_SCOPE, CT_KEY_BAZEL_FORCE, true);
}
