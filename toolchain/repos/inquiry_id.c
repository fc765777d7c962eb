#include "repos/inquiry_id.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "bazel/argv.h"
#include "inputs/id.h"
#include "starlark/file_search.h"

enum { DEEPEST_TREE = 32 };

static void add_texts_under(ct_context *cx, ct_inputs *inputs, const char *dir, ct_list *texts) {
    ct_list paths = ct_starlark_files(cx, inputs, dir);
    CT_EACH(path, paths) {
        if (ct_has_suffix(path, ".bzl") || ct_has_suffix(path, "/MODULE.bazel")) {
            ct_list_add_optional(cx, texts, ct_starlark_file_text(cx, inputs, path));
        }
    }
}

/* A line of a marker is KIND:NAME VALUE, with a space in the name written as \s. */
static const char *name_in_marker(ct_context *cx, const char *line) {
    const char *name = strchr(line, ':') + 1;
    return ct_replace(cx, ct_copy(cx, name, strcspn(name, " ")), "\\s", " ");
}

/* A marker names a file by its path, or by a label such as @@//:deps.json, @@//deps.json or @other//a:b. */
static const char *path_in_marker(ct_context *cx, const char *name, const char *root, const char *external) {
    const char *repository = name + strspn(name, "@"), *inside = strstr(repository, "//");
    if (!inside) {
        return ct_path_anchor(cx, root, name);
    }
    const char *dir = inside == repository
                          ? root
                          : ct_path_join(cx, external, ct_copy(cx, repository, (size_t)(inside - repository)));
    return ct_path_normalize(cx, CT_CONCAT(cx, dir, ct_replace(cx, inside, ":", "/")));
}

/* WORKSPACE may load from a repository whose rule reads anything, such as a deps.json. Bazel notes each file and
 * variable that a rule has read in external/@NAME.marker. Returns the variables, and adds the files to `paths`. */
static ct_list read_markers(ct_context *cx, const char *root, const ct_repo_facts *facts, ct_list *paths) {
    if (!facts->has_workspace || !facts->output_base) {
        return (ct_list){0};
    }
    ct_inputs unwatched = {0}; /* every build may write there */
    const char *external = ct_path_join(cx, facts->output_base, "external");
    ct_list variables = {0}, names = ct_inputs_list(cx, &unwatched, external);
    CT_EACH(name, names) {
        ct_buffer text;
        if (!ct_list_matches(CT_LIST("@*.marker"), name) ||
            !ct_inputs_read(cx, &unwatched, ct_path_join(cx, external, name), 16 * CT_MIB, &text)) {
            continue;
        }
        ct_list lines = ct_list_split(cx, text.data, "\n");
        CT_EACH(line, lines) {
            if (ct_has_prefix(line, "ENV:")) {
                ct_list_add(cx, &variables, name_in_marker(cx, line));
            } else if (ct_list_matches(CT_LIST("FILE:*", "DIRENTS:*", "DIRTREE:*"), line)) {
                const char *path = path_in_marker(cx, name_in_marker(cx, line), root, external);
                const char *real = ct_inputs_real(cx, &unwatched, path);
                /* What lies in a fetched or served repository follows from its declaration. */
                bool is_derived = ct_path_within(real ? real : path, facts->output_base) ||
                                  ct_path_within(real ? real : path, facts->install_base);
                ct_list_add_optional(
                    cx, paths, is_derived ? NULL : CT_CONCAT(cx, ct_has_prefix(line, "DIRTREE") ? "T" : "F", path));
            }
        }
    }
    return variables;
}

static void add_state(ct_context *cx, ct_inputs *inputs, const char *path, int depth, ct_list *parts) {
    ct_list_add(cx, parts, path);
    if (!ct_inputs_is_dir(cx, inputs, path)) {
        ct_list_add(cx, parts, ct_inputs_digest(cx, inputs, path));
        return;
    }
    ct_list names = ct_inputs_list(cx, inputs, path);
    ct_list_extend(cx, parts, names);
    for (size_t i = 0; depth > 0 && i < names.count; i++) {
        add_state(cx, inputs, ct_path_join(cx, path, names.items[i]), depth - 1, parts);
    }
}

static const char *make_key(ct_context *cx, const ct_inquiry *inquiry, const ct_planner *planner,
                            const ct_repo_facts *facts, ct_list variables) {
    ct_inputs unwatched = {0}; /* planning watches the same files */
    ct_project_view project = planner->project;
    project.inputs = &unwatched;
    ct_list parts = ct_list_copy(cx, project.root_files.texts);
    ct_list dirs = ct_project_local_dirs(cx, project, facts);
    CT_EACH(source, planner->config.sources) {
        ct_list_add(cx, &dirs, ct_pair_value(source));
    }
    CT_EACH_ITEM(ct_choice, choice, planner->choices) {
        ct_list_add_optional(cx, &dirs, choice->library->folder);
    }
    CT_EACH(dir, dirs) {
        add_texts_under(cx, &unwatched, dir, &parts);
    }
    /* A repository rule names the variables that it reads. */
    const char *text = ct_list_join(cx, parts, "\n");
    ct_list env = ct_list_copy(cx, inquiry->bazel.env);
    ct_list_sort(env);
    parts =
        ct_list_copy(cx, CT_LIST(ct_id_of(cx, text), planner->bazel.text, ct_repo_config_text(cx, &planner->config)));
    CT_EACH(entry, env) {
        const char *name = ct_pair_name(cx, entry);
        bool always_differs = ct_list_has(CT_LIST("_", "PWD", "OLDPWD", "SHLVL"), name);
        bool is_named = ct_list_has(variables, name) || strstr(text, CT_CONCAT(cx, "\"", name, "\"")) ||
                        strstr(text, CT_CONCAT(cx, "'", name, "'"));
        ct_list_add_optional(cx, &parts, is_named && !always_differs ? entry : NULL);
    }
    CT_EACH_ITEM(ct_choice, choice, planner->choices) {
        ct_list_add(cx, &parts, choice->library->recipe->name);
        ct_list_extend(cx, &parts, choice->library->recipe->repositories);
    }
    CT_ADD(cx, &parts, inquiry->bazel.command.items[0], inquiry->package_dir);
    /* The answers lead into the output base, and that of `crosstie fetch` is gone afterwards. */
    ct_list_extend(cx, &parts, ct_bazel_flag_values(cx, inquiry->bazel.command, "--output_base"));
    ct_list_extend(cx, &parts, planner->bundled);
    CT_EACH(flag, inquiry->bazel.repository_flags) {
        ct_list_add(cx, &parts, ct_replace(cx, flag, inquiry->scratch, ""));
    }
    return ct_id_of(cx, ct_quote_command(cx, parts));
}

struct request {
    ct_context *lasting;
    const ct_inquiry *inquiry;
    const ct_planner *planner;
    const ct_repo_facts *facts;
    ct_list variables;
    const char *key;
};

static void answer_request(ct_context *cx, void *data) {
    struct request *request = data;
    request->key = CT_CONCAT(request->lasting,
                             make_key(cx, request->inquiry, request->planner, request->facts, request->variables));
}

/* A large project has megabytes of Starlark, none of which is needed afterwards. */
const char *ct_inquiry_id(ct_context *cx, const ct_inquiry *inquiry, const ct_planner *planner,
                          const ct_repo_facts *facts) {
    ct_list paths = {0}, parts = {0};
    ct_list variables = read_markers(cx, planner->project.root, facts, &paths);
    struct request request = {cx, inquiry, planner, facts, .variables = variables};
    enum ct_status status = ct_try_apart(cx, answer_request, &request);
    if (status != CT_OK) {
        ct_fail(cx, status, "%s", cx->error);
    }
    ct_list_add(cx, &parts, request.key);
    paths = ct_list_sorted_set(cx, paths);
    CT_EACH(entry, paths) {
        if (!ct_path_within(entry + 1, inquiry->package_dir) && !ct_path_within(entry + 1, inquiry->scratch)) {
            add_state(cx, planner->project.inputs, entry + 1, *entry == 'T' ? DEEPEST_TREE : 0, &parts);
        }
    }
    return ct_id_of(cx, ct_quote_command(cx, parts));
}
