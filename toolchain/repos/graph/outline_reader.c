#include "repos/graph/outline_reader.h"

#include "base/path.h"
#include "base/quote.h"
#include "starlark/label.h"

#define DEFAULT_BRANCH "//conditions:default"

struct reader {
    ct_context *cx;
    const ct_repo_graph *graph;
    const ct_starlark_call *call;
    const char *package, *system;
};

/* A select() on the system is decided here. One on anything else configures how the source is built, which for an
 * installed library its packager has decided: it counts only where `takes_default` says so. */
static ct_list chosen(const struct reader *reader, const char *keyword, bool takes_default) {
    ct_context *cx = reader->cx;
    const ct_argument *argument = ct_call_find(reader->call, keyword);
    if (!argument || !argument->selects.count) {
        return ct_call_texts(reader->call, keyword);
    }
    ct_list texts = ct_list_copy(cx, argument->plain);
    CT_EACH_ITEM(ct_select, select, argument->selects) {
        const char *key = DEFAULT_BRANCH;
        bool is_on_system = true;
        CT_EACH(each, select->keys) {
            key = ct_has_suffix(each, reader->system) ? each : key;
            is_on_system &= strstr(each, "platforms//os:") || ct_equal(each, DEFAULT_BRANCH);
        }
        for (size_t i = 0; (is_on_system || takes_default) && i < select->texts.count; i += 2) {
            ct_list_add_optional(cx, &texts, ct_equal(select->texts.items[i], key) ? select->texts.items[i + 1] : NULL);
        }
    }
    return texts;
}

static bool is_true(const struct reader *reader, const char *keyword) {
    return ct_list_has(CT_LIST("True", "1"), ct_list_first(ct_call_texts(reader->call, keyword)));
}

static ct_list paths_in(const struct reader *reader, ct_list keywords) {
    ct_list paths = {0};
    CT_EACH(keyword, keywords) {
        ct_list labels = chosen(reader, keyword, true);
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
    ct_list spellings = {0}, dirs = chosen(reader, "includes", true);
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
    const char *actual = ct_list_first(chosen(reader, "actual", true));
    ct_outline_target target = {
        .label = CT_CONCAT(cx, "//", reader->package, ":", ct_call_string(reader->call, "name")),
        .actual = actual ? whole_label(reader, actual, own) : NULL,
        .is_always_linked = is_true(reader, "alwayslink"),
        .is_for_tests = is_true(reader, "testonly"),
    };
    ct_list headers = paths_in(reader, CT_LIST("hdrs")), sources = chosen(reader, "srcs", true);
    ct_list deps = chosen(reader, "deps", true), defines = chosen(reader, "defines", false);
    CT_EACH(path, headers) {
        bool is_header = ct_list_matches(CT_LIST("*.h", "*.hh", "*.hpp", "*.hxx", "*.H"), path);
        ct_list_add_optional(cx, &target.headers, is_header ? spellings_of(reader, path) : NULL);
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
    target.test_files = target.is_for_tests ? paths_in(reader, CT_LIST("srcs", "hdrs", "textual_hdrs")) : (ct_list){0};
    return target;
}

ct_list ct_outline_of_rules(ct_context *cx, const ct_repo_graph *graph, ct_query_rules rules, ct_list dirs,
                            const ct_machine *machine) {
    ct_list words = {0};
    CT_EACH_ITEM(ct_query_rule, rule, rules) {
        const char *package = NULL;
        CT_EACH(dir, dirs) {
            package = package ? package : ct_path_within(ct_path_parent(cx, rule->location), dir);
        }
        struct reader reader = {cx, graph, &rule->call, package, ct_machine_is_mac(machine) ? "os:macos" : "os:linux"};
        if (package && ct_call_string(&rule->call, "name")) {
            ct_outline_target target = read_target(&reader, ct_path_name(dirs.items[0]));
            ct_outline_put(cx, &words, &target);
        }
    }
    return words;
}
