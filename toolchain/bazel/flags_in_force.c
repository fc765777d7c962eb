#include "bazel/flags_in_force.h"

#include "base/env.h"
#include "base/path.h"
#include "bazel/argv.h"
#include "bazel/switches.h"

#define IGNORES_ACTION_ENV "incompatible_repo_env_ignores_action_env"
#define PLATFORM_CONFIG "enable_platform_specific_config"

enum { MOST_CONFIG_USES = 2000 };

/* It goes from the last flag to the first, since only the last switch for the platform's config counts. */
struct expansion {
    ct_context *cx;
    const char *os;
    ct_list commands;    /* whose lines apply, the most general first */
    ct_map lines;        /* from a section, like "build:cuda", to its ct_flag_sources */
    ct_map open_configs; /* a set of those that are being expanded; Bazel reports a cycle itself */
    size_t uses;
    bool has_platform_switch;
    ct_flag_sources backwards;
};

static const char *config_at(struct expansion *expansion, ct_list args, size_t index) {
    const char *arg = args.items[index];
    if (ct_list_has(CT_LIST("--" PLATFORM_CONFIG, "--no" PLATFORM_CONFIG), ct_pair_name(expansion->cx, arg))) {
        bool is_last = !expansion->has_platform_switch;
        expansion->has_platform_switch = true;
        return is_last && ct_switch_is_on(CT_LIST(arg), CT_LIST(PLATFORM_CONFIG), false) ? expansion->os : NULL;
    }
    return index && ct_equal(args.items[index - 1], "--config") ? arg : ct_skip_prefix(arg, "--config=");
}

static void add_part(struct expansion *expansion, ct_flag_source source, size_t start, size_t end) {
    source.args = ct_list_slice(expansion->cx, source.args, start, end);
    CT_PUSH(expansion->cx, &expansion->backwards, source);
}

static void add_sections(struct expansion *expansion, const char *suffix);

static void add_source(struct expansion *expansion, ct_flag_source source) {
    ct_context *cx = expansion->cx;
    size_t flag_count = 0, end = source.args.count;
    while (flag_count < end && !ct_equal(source.args.items[flag_count], "--")) {
        flag_count++;
    }
    for (size_t i = flag_count; i-- > 0;) {
        const char *config = config_at(expansion, source.args, i);
        if (!config || ct_map_get(&expansion->open_configs, config)) {
            continue;
        }
        if (++expansion->uses > MOST_CONFIG_USES) {
            ct_fail(cx, CT_BAD_INPUT,
                    "%s: too many configs\n  they name each other over %d times\n  name each of them once",
                    source.place, MOST_CONFIG_USES);
        }
        add_part(expansion, source, i + 1, end);
        end = i + 1;
        ct_map_set(cx, &expansion->open_configs, config, config);
        add_sections(expansion, CT_CONCAT(cx, ":", config));
        ct_map_set(cx, &expansion->open_configs, config, NULL);
    }
    add_part(expansion, source, 0, end);
}

static void add_sections(struct expansion *expansion, const char *suffix) {
    for (size_t i = expansion->commands.count; i-- > 0;) {
        const ct_flag_sources *lines =
            ct_map_get(&expansion->lines, CT_CONCAT(expansion->cx, expansion->commands.items[i], suffix));
        for (size_t line = lines ? lines->count : 0; line-- > 0;) {
            add_source(expansion, lines->items[line]);
        }
    }
}

static ct_map lines_by_section(ct_context *cx, const ct_rc *rc, const char *workspace_root) {
    ct_map sections = {0};
    CT_EACH_ITEM(ct_rc_line, line, *rc) {
        const char *section = line->args.items[0], *inside = ct_path_within(line->file, workspace_root);
        if (!ct_map_get(&sections, section)) {
            ct_map_set(cx, &sections, section, CT_NEW(cx, ct_flag_sources));
        }
        ct_flag_sources *lines = ct_map_get(&sections, section);
        const char *place = ct_format(cx, "%s:%zu (%s)", inside ? inside : line->file, line->number, section);
        CT_PUSH(cx, lines, (ct_flag_source){line->args, .place = place});
    }
    return sections;
}

ct_flag_sources ct_flags_in_force(ct_context *cx, const ct_rc *rc, const char *workspace_root, const char *os,
                                  const char *command, ct_list flags) {
    bool inherits_test = ct_equal(command, "coverage") || ct_equal(command, "cquery");
    ct_list commands = CT_LIST("always", "common", "build", inherits_test ? "test" : "build", command);
    struct expansion expansion = {cx, os, ct_list_unique(cx, commands),
                                  .lines = lines_by_section(cx, rc, workspace_root)};
    add_source(&expansion, (ct_flag_source){flags, "the command line", .is_command_line = true});
    add_sections(&expansion, "");
    ct_flag_sources sources = {0};
    for (size_t i = expansion.backwards.count; i-- > 0;) {
        CT_PUSH(cx, &sources, expansion.backwards.items[i]);
    }
    return sources;
}

ct_flag_sources ct_flags_of_rc_files(ct_context *cx, ct_flag_sources sources) {
    ct_flag_sources lines = {0};
    CT_EACH_ITEM(ct_flag_source, source, sources) {
        if (!source->is_command_line) {
            CT_PUSH(cx, &lines, *source);
        }
    }
    return lines;
}

/* A switch never takes the next argument as its value. */
static bool is_switch(const char *name) {
    return ct_has_prefix(name, "--no") || ct_has_prefix(name, "--incompatible_") || ct_equal(name, "--run");
}

static void find_switch(ct_context *cx, const ct_flag_source *source, const char *name, ct_found_flags *found) {
    for (size_t i = 0; i < source->args.count && !ct_equal(source->args.items[i], "--"); i++) {
        if (ct_equal(ct_pair_name(cx, source->args.items[i]), name)) {
            CT_PUSH(cx, found, (ct_found_flag){source->args.items[i], source->place});
        }
    }
}

static void find_values(ct_context *cx, const ct_flag_source *source, const char *name, ct_found_flags *found) {
    ct_list values = ct_bazel_flag_values(cx, source->args, name);
    CT_EACH(value, values) {
        CT_PUSH(cx, found, (ct_found_flag){CT_CONCAT(cx, name, "=", value), source->place});
    }
}

ct_found_flags ct_flags_find(ct_context *cx, ct_flag_sources sources, ct_list names) {
    ct_found_flags found = {0};
    CT_EACH_ITEM(ct_flag_source, source, sources) {
        CT_EACH(name, names) {
            if (is_switch(name)) {
                find_switch(cx, source, name, &found);
            } else {
                find_values(cx, source, name, &found);
            }
        }
    }
    return found;
}

ct_list ct_flags_env(ct_context *cx, const ct_rc *rc, ct_list args, ct_list caller_env) {
    ct_list command_line = {0}, env = {0};
    /* jax's build.py writes the rest of its command line, with the compiler, to this file. */
    CT_EACH_ITEM(ct_rc_line, line, *rc) {
        if (ct_has_suffix(line->file, "/.jax_configure.bazelrc")) {
            ct_list_extend(cx, &command_line, line->args);
        }
    }
    ct_list_extend(cx, &command_line, args);
    ct_list values = ct_bazel_flag_values(cx, command_line, "--action_env");
    ct_list_extend(cx, &values, ct_bazel_flag_values(cx, command_line, "--repo_env"));
    CT_EACH(value, values) {
        if (strchr(value, '=') && *value != '=') {
            ct_env_set(cx, &env, ct_pair_name(cx, value), ct_pair_value(value));
        }
    }
    /* The shell's CXX does not go with another C compiler. */
    const char *cc = ct_env_get(env, "CC"), *shells_cc = ct_env_get(caller_env, "CC");
    if (cc && shells_cc && !ct_env_get(env, "CXX") && !ct_equal(ct_path_name(cc), ct_path_name(shells_cc))) {
        ct_list_add(cx, &env, "CXX=");
    }
    return env;
}

ct_list ct_flags_stock_options(ct_context *cx, ct_flag_sources sources) {
    ct_list names = CT_LIST("BAZEL_COPTS", "BAZEL_CONLYOPTS", "BAZEL_CXXOPTS", "BAZEL_LINKOPTS", "BAZEL_LINKLIBS"),
            env = {0};
    /* The command line's variables all count anyway. */
    sources = ct_flags_of_rc_files(cx, sources);
    ct_found_flags found = ct_flags_find(cx, sources, CT_LIST("--client_env", "--action_env", "--repo_env"));
    CT_EACH_ITEM(ct_found_flag, flag, found) {
        const char *entry = ct_pair_value(flag->text), *name = ct_pair_name(cx, entry);
        if (ct_equal(name, "CC") && strchr(entry, '=')) {
            return (ct_list){0};
        }
        if (ct_list_has(names, name) && strchr(entry, '=')) {
            ct_env_set(cx, &env, name, ct_pair_value(entry));
        }
    }
    return env;
}

ct_list ct_flags_machine_options(ct_context *cx, ct_flag_sources sources) {
    ct_list env = {0};
    ct_found_flags found = ct_flags_find(cx, sources, CT_LIST("--macos_minimum_os", "--action_env", "--repo_env"));
    CT_EACH_ITEM(ct_found_flag, flag, found) {
        const char *value = ct_pair_value(flag->text);
        if (ct_has_prefix(flag->text, "--macos_minimum_os")) {
            ct_env_set(cx, &env, "MACOSX_DEPLOYMENT_TARGET", value);
        } else if (ct_has_prefix(value, "TF_ROCM_AMDGPU_TARGETS=")) {
            ct_env_set(cx, &env, ct_pair_name(cx, value), ct_pair_value(value));
        }
    }
    return env;
}

static void add_values(ct_context *cx, ct_list *flags, const ct_flag_source *source, const char *name) {
    ct_list values = ct_bazel_flag_values(cx, source->args, name);
    CT_EACH(value, values) {
        ct_list_add(cx, flags, CT_CONCAT(cx, name, "=", value));
    }
}

ct_list ct_flags_for_repositories(ct_context *cx, ct_flag_sources sources) {
    ct_list with_values =
        CT_LIST("--override_repository", "--override_module", "--registry", "--repo_env", "--distdir",
                "--repository_cache", "--vendor_dir", "--experimental_downloader_config", "--downloader_config",
                "--credential_helper", "--module_mirrors", "--inject_repository", "--allow_yanked_versions",
                "--experimental_scale_timeouts", "--http_timeout_scaling");
    ct_list switches =
        CT_LIST("enable_bzlmod", "experimental_enable_bzlmod", "enable_workspace", "ignore_dev_dependency",
                "experimental_repo_remote_exec", "incompatible_use_plus_in_repo_names",
                "incompatible_autoload_externally", IGNORES_ACTION_ENV);
    ct_list flags = {0};
    CT_EACH_ITEM(ct_flag_source, source, sources) {
        add_values(cx, &flags, source, "--action_env");
        CT_EACH(name, with_values) {
            add_values(cx, &flags, source, name);
        }
        CT_EACH(arg, source->args) {
            const char *name = ct_has_prefix(arg, "--") ? ct_pair_name(cx, arg + 2) : "";
            if (ct_list_has(switches, name) || ct_list_has(switches, ct_skip_prefix(name, "no"))) {
                ct_list_add(cx, &flags, arg);
            }
        }
    }
    return flags;
}

ct_list ct_flags_for_query(ct_context *cx, ct_list flags, ct_bazel_version bazel) {
    bool ignores =
        ct_switch_is_on(flags, CT_LIST(IGNORES_ACTION_ENV), ct_bazel_has(bazel, CT_BAZEL_REPOS_IGNORE_ACTION_ENV));
    ct_list variables = {0}, others = {0};
    CT_EACH(flag, flags) {
        const char *entry = ct_skip_prefix(flag, "--action_env=");
        if (!entry) {
            ct_list_add(cx, &others, flag);
        } else if (!ignores && *entry != '=' && strchr(entry, '=')) {
            ct_list_add(cx, &variables, CT_CONCAT(cx, "--repo_env=", entry));
        }
    }
    /* The project's own --repo_env wins over its --action_env, wherever each stands. */
    ct_list_extend(cx, &variables, others);
    return variables;
}

ct_list ct_flags_repository_env(ct_context *cx, ct_list env, ct_list flags) {
    ct_list values = ct_bazel_flag_values(cx, flags, "--action_env");
    ct_list_extend(cx, &values, ct_bazel_flag_values(cx, flags, "--repo_env"));
    CT_EACH(value, values) {
        if (*value == '=') {
            ct_env_set(cx, &env, value + 1, NULL);
        } else if (strchr(value, '=')) {
            ct_env_set(cx, &env, ct_pair_name(cx, value), ct_pair_value(value));
        }
    }
    return env;
}

ct_list ct_flags_announced(ct_context *cx, const char *log) {
    ct_list lines = ct_list_split(cx, log, "\r\n"), flags = {0};
    CT_EACH(line, lines) {
        /* Bazel quotes nothing there, so a flag ends only where the next one starts. */
        for (const char *at = strstr(line, " --"), *next; at; at = next) {
            next = strstr(at + 1, " --");
            char *flag = ct_trim(cx, next ? ct_copy(cx, at, (size_t)(next - at)) : at);
            char *name_end = flag + strcspn(flag, " =");
            if (*name_end == ' ') {
                *name_end = name_end[1] == '-' ? '\0' : '=';
            }
            ct_list_add(cx, &flags, flag);
        }
    }
    return flags;
}

ct_list ct_flags_starlark_labels(ct_context *cx, ct_flag_sources sources) {
    ct_list aliases = {0}, labels = {0};
    CT_EACH_ITEM(ct_flag_source, source, sources) {
        aliases = ct_env_merge(cx, aliases, ct_bazel_flag_values(cx, source->args, "--flag_alias"));
        CT_EACH(arg, source->args) {
            const char *name = ct_has_prefix(arg, "--") ? ct_pair_name(cx, arg + 2) : "";
            const char *positive =
                ct_skip_prefix(name, "no") && !ct_env_get(aliases, name) ? name + strlen("no") : name;
            const char *label = ct_env_get(aliases, positive) ? ct_env_get(aliases, positive) : positive;
            if (*label == '@' || ct_has_prefix(label, "//")) {
                ct_list_add(cx, &labels, CT_CONCAT(cx, label, strchr(arg, '=') ? "=" : ""));
            }
        }
    }
    return ct_list_unique(cx, labels);
}
