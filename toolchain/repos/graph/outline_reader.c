#include "repos/graph/outline_reader.h"

#include <strings.h>

#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "inputs/inputs.h"
#include "starlark/label.h"

#define DEFAULT_BRANCH "//conditions:default"

enum { MOST_FUNCTIONS = 12 };

struct reader {
    ct_context *cx;
    const ct_repo_graph *graph;
    const ct_starlark_call *call;
    const char *package, *system, *dir;
    const ct_map *settings; /* the calls of the repository's config_settings and flags, by label */
};

enum match { DIFFERS, MATCHES, UNKNOWN };

static const ct_starlark_call *setting_of(const struct reader *reader, const char *label) {
    return strstr(label, "//") ? ct_map_get(reader->settings, strstr(label, "//")) : NULL;
}

/* For the name of a condition of Bazel's or of a rule set's, and for a value of --cpu or --compiler. */
static bool names_other_system(const struct reader *reader, const char *name) {
    ct_list others =
        CT_LIST("*windows*", "*msvc*", "*-cl", "*wasm*", "*emscripten*", "*android*", "*ios*", "*bsd*", "*qnx*");
    return ct_list_matches(others, name) || (ct_has_suffix(reader->system, "linux") && strstr(name, "darwin"));
}

static enum match match_constraint(const struct reader *reader, const char *label) {
    if (strchr(label, ':') && names_other_system(reader, strrchr(label, ':'))) {
        return DIFFERS;
    }

    return !strstr(label, "platforms//os:") ? UNKNOWN : ct_has_suffix(label, reader->system) ? MATCHES : DIFFERS;
}

static enum match match_flag(const struct reader *reader, const char *label, const char *value) {
    const ct_starlark_call *flag = setting_of(reader, label);
    const ct_argument *given = flag ? ct_call_find(flag, "build_setting_default") : NULL;
    if (!given) {
        return names_other_system(reader, value) ? DIFFERS : UNKNOWN;
    }
    return strcasecmp(given->texts.count ? given->texts.items[0] : "", value) == 0 ? MATCHES : DIFFERS;
}

/* In a build for this system that sets none of the repository's own flags, which its replacement lacks. */
static enum match match_key(const struct reader *reader, const char *key) {
    const ct_starlark_call *setting = strstr(key, "platforms//") ? NULL : setting_of(reader, key);
    if (!setting || !ct_equal(setting->function, "config_setting")) {
        return match_constraint(reader, key);
    }
    ct_list constraints = ct_call_texts(setting, "constraint_values"), flags = ct_call_texts(setting, "flag_values");
    ct_list values = ct_call_texts(setting, "values");
    unsigned found = ct_call_texts(setting, "define_values").count || ct_list_has(values, "define") ? 1 << DIFFERS
                     : values.count                                                                 ? 1 << UNKNOWN
                                                                                                    : 0;
    CT_EACH(value, values) {
        found |= names_other_system(reader, value) << DIFFERS;
    }
    CT_EACH(constraint, constraints) {
        found |= 1U << match_constraint(reader, constraint);
    }
    for (size_t i = 0; i + 1 < flags.count; i += 2) {
        found |= 1U << match_flag(reader, flags.items[i], flags.items[i + 1]);
    }
    return found & 1 << DIFFERS ? DIFFERS : found & 1 << UNKNOWN ? UNKNOWN : MATCHES;
}

/* The branch of each select() that such a build takes. Where that is unknown, this sets `is_open`, or with none takes
 * the default branch. */
static ct_list chosen(const struct reader *reader, const char *keyword, bool *is_open) {
    ct_context *cx = reader->cx;
    const ct_argument *argument = ct_call_find(reader->call, keyword);
    if (!argument || !argument->selects.count) {
        return ct_call_texts(reader->call, keyword);
    }
    ct_list texts = ct_list_copy(cx, argument->plain);
    CT_EACH_ITEM(ct_select, select, argument->selects) {
        const char *key = NULL;
        bool is_known = true;
        CT_EACH(each, select->keys) {
            enum match match = ct_equal(each, DEFAULT_BRANCH) ? DIFFERS : match_key(reader, each);
            key = match == MATCHES ? each : key;
            is_known &= match != UNKNOWN;
        }
        key = key ? key : is_known || !is_open ? DEFAULT_BRANCH : NULL;
        if (!key) {
            *is_open |= select->texts.count != 0;
        }
        for (size_t i = 0; i < select->texts.count; i += 2) {
            ct_list_add_optional(cx, &texts, ct_equal(select->texts.items[i], key) ? select->texts.items[i + 1] : NULL);
        }
    }
    return texts;
}

/* The names before a bracket in a header, outside its comments and directives. */
static void add_functions(const struct reader *reader, const char *path, ct_list *names) {
    ct_context *cx = reader->cx;
    ct_buffer text = {0};
    ct_inputs_read(cx, &(ct_inputs){0}, ct_path_join(cx, reader->dir, path), CT_MIB, &text);
    for (const char *at = ct_buffer_text(text); *at && names->count < MOST_FUNCTIONS;) {
        size_t length = strspn(at, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
        const char *name = length > 3 && at[length] == '(' ? ct_copy(cx, at, length) : NULL;
        ct_list_add_optional(cx, names, ct_list_has(*names, name) ? NULL : name);
        const char *end = ct_has_prefix(at, "/*")                 ? strstr(at, "*/")
                          : *at == '#' || ct_has_prefix(at, "//") ? strchr(at, '\n')
                                                                  : NULL;
        at = end ? end : at + (length ? length : 1);
    }
}

static bool is_true(const struct reader *reader, const char *keyword) {
    return ct_list_has(CT_LIST("True", "1"), ct_list_first(ct_call_texts(reader->call, keyword)));
}

static ct_list paths_in(const struct reader *reader, ct_list keywords) {
    ct_list paths = {0};
    CT_EACH(keyword, keywords) {
        ct_list labels = chosen(reader, keyword, NULL);
        CT_EACH(text, labels) {
            ct_label label;
            if (ct_label_parse(reader->cx, text, &label) && label.package && strchr(ct_path_name(label.name), '.')) {
                ct_list_add(reader->cx, &paths, ct_label_path(reader->cx, label));
            }
        }
    }
    return paths;
}

/* What is left of `path` below a folder that is given from the package, or with a / from the repository. */
static const char *below(const struct reader *reader, const char *path, const char *dir) {
    ct_context *cx = reader->cx;
    const char *root = ct_path_normalize(cx, *dir == '/' ? dir : CT_CONCAT(cx, "/", reader->package, "/", dir));
    return root[1] ? ct_path_within(path, root + 1) : path;
}

static const char *spellings_of(const struct reader *reader, const char *path) {
    ct_context *cx = reader->cx;
    const char *strip = ct_call_string(reader->call, "strip_include_prefix");
    const char *prefix = ct_call_string(reader->call, "include_prefix");
    const char *rest = strip || prefix ? below(reader, path, strip ? strip : ".") : NULL;
    ct_list spellings = {0}, dirs = chosen(reader, "includes", NULL);
    ct_list_add_optional(cx, &spellings,
                         rest && prefix ? ct_path_normalize(cx, CT_CONCAT(cx, "/", prefix, "/", rest)) + 1 : rest);
    CT_EACH(dir, dirs) {
        ct_list_add_optional(cx, &spellings, below(reader, path, dir));
    }
    ct_list_add(cx, &spellings, path);
    return ct_list_join(cx, ct_list_unique(cx, spellings), "\n");
}

/* Bazel names a repository as the project does, if the project sees it. */
static const char *whole_label(const struct reader *reader, const char *text, const char *own) {
    ct_context *cx = reader->cx;
    ct_label label;
    if (!ct_label_parse(cx, text, &label) || !label.package) {
        return NULL;
    }
    const char *name = label.repository ? label.repository : "";
    const char *canonical = ct_has_prefix(text, "@@") ? name : ct_list_first(ct_graph_named(cx, reader->graph, name));
    canonical = canonical ? canonical : name;
    return ct_equal(canonical, own)
               ? ct_label_text(cx, label)
               : CT_CONCAT(cx, strpbrk(canonical, "~+") ? "@@" : "@", canonical, ct_label_text(cx, label));
}

static ct_outline_target read_target(const struct reader *reader, const char *own) {
    ct_context *cx = reader->cx;
    const char *actual = ct_list_first(chosen(reader, "actual", NULL));
    ct_outline_target target = {
        .label = CT_CONCAT(cx, "//", reader->package, ":", ct_call_string(reader->call, "name")),
        .actual = actual ? whole_label(reader, actual, own) : NULL,
        .is_always_linked = is_true(reader, "alwayslink"),
        .is_for_tests = is_true(reader, "testonly"),
    };
    ct_list headers = paths_in(reader, CT_LIST("hdrs")), sources = chosen(reader, "srcs", NULL);
    ct_list deps = chosen(reader, "deps", NULL), defines = chosen(reader, "defines", &target.has_open_defines);
    CT_EACH(path, headers) {
        bool is_header = ct_list_matches(CT_LIST("*.h", "*.hh", "*.hpp", "*.hxx", "*.H"), path);
        ct_list_add_optional(cx, &target.headers, is_header ? spellings_of(reader, path) : NULL);
        if (is_header && target.functions.count < MOST_FUNCTIONS && !target.is_for_tests) {
            add_functions(reader, path, &target.functions);
        }
    }
    CT_EACH(source, sources) {
        target.has_sources |= !ct_list_matches(CT_LIST("*.h", "*.hh", "*.hpp", "*.inc", "*.ipp"), source);
    }
    CT_EACH(dep, deps) {
        ct_list_add_optional(cx, &target.deps, whole_label(reader, dep, own));
    }
    /* Bazel expands Make variables in each, and then reads it as a shell would. */
    CT_EACH(define, defines) {
        ct_list_extend(cx, &target.defines,
                       strchr(define, '$') ? (ct_list){0} : ct_split_shell(cx, define, target.label));
    }
    target.source_files =
        target.is_for_tests ? paths_in(reader, CT_LIST("srcs", "hdrs", "textual_hdrs")) : (ct_list){0};
    return target;
}

static const char *package_of(ct_context *cx, const ct_query_rule *rule, ct_list dirs) {
    CT_EACH(dir, dirs) {
        const char *package = ct_path_within(ct_path_parent(cx, rule->location), dir);
        if (package && ct_call_string(&rule->call, "name")) {
            return package;
        }
    }
    return NULL;
}

ct_list ct_outline_of_rules(ct_context *cx, const ct_repo_graph *graph, ct_query_rules rules, ct_list dirs,
                            const ct_machine *machine) {
    ct_list words = {0};
    ct_map settings = {0};
    CT_EACH_ITEM(ct_query_rule, rule, rules) {
        const char *package = package_of(cx, rule, dirs);
        if (package) {
            ct_map_set(cx, &settings, CT_CONCAT(cx, "//", package, ":", ct_call_string(&rule->call, "name")),
                       &rule->call);
        }
    }
    CT_EACH_ITEM(ct_query_rule, rule, rules) {
        struct reader reader = {cx,
                                graph,
                                &rule->call,
                                package_of(cx, rule, dirs),
                                ct_machine_is_mac(machine) ? "os:macos" : "os:linux",
                                dirs.items[0],
                                &settings};
        if (reader.package && ct_list_has(CT_LIST("cc_library", "alias"), rule->call.function)) {
            ct_outline_target target = read_target(&reader, ct_path_name(dirs.items[0]));
            ct_outline_put(cx, &words, &target);
        }
    }
    return words;
}
