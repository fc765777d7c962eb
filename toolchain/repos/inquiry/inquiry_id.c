#include "repos/inquiry/inquiry_id.h"

#include "base/env.h"
#include "base/path.h"
#include "base/quote.h"
#include "inputs/id.h"
#include "package/hooked.h"
#include "repos/planner.h"
#include "repos/site_match.h"
#include "starlark/file_search.h"

enum { DEEPEST_TREE = 200 };

static void add_texts_under(ct_context *cx, const char *dir, ct_list *texts) {
    ct_inputs unwatched = {0}; /* planning watches the same files */
    ct_list paths = ct_starlark_files(cx, &unwatched, dir);
    CT_EACH(path, paths) {
        if (ct_has_suffix(path, ".bzl") || ct_has_suffix(path, "MODULE.bazel")) {
            ct_list_add_optional(cx, texts, ct_starlark_file_text(cx, &unwatched, path));
        }
    }
}

struct request {
    ct_context *lasting;
    const ct_bazel_client *bazel;
    const ct_planner *planner;
    const ct_repo_graph *graph;
    ct_list *parts;
};

/* A large project has megabytes of Starlark, none of which is needed afterwards. */
static void add_starlark(ct_context *cx, void *data) {
    const struct request *request = data;
    const ct_planner *planner = request->planner;
    ct_list texts = ct_list_copy(cx, planner->root_files.texts), dirs = ct_list_copy(cx, request->graph->folders);
    CT_EACH(source, planner->config.sources) {
        ct_list_add(cx, &dirs, ct_pair_value(source));
    }
    CT_EACH_ITEM(ct_choice, choice, planner->choices) {
        ct_list_add_optional(cx, &dirs, choice->library->folder);
    }
    CT_EACH(dir, dirs) {
        add_texts_under(cx, dir, &texts);
    }
    const char *text = ct_list_join(cx, texts, "\n");
    ct_list_add(request->lasting, request->parts, CT_CONCAT(request->lasting, ct_id_of(cx, text)));
    /* A rule that failed leaves no marker, and a module extension has none. Each names the variables that it reads. */
    ct_list env = ct_list_sorted_set(cx, request->bazel->env);
    CT_EACH(entry, env) {
        const char *name = ct_pair_name(cx, entry);
        bool always_differs = ct_list_has(CT_LIST("_", "PWD", "OLDPWD", "SHLVL"), name);
        bool is_named = ct_list_has(request->graph->variables, name) || strstr(text, CT_CONCAT(cx, "\"", name, "\"")) ||
                        strstr(text, CT_CONCAT(cx, "'", name, "'"));
        ct_list_add_optional(request->lasting, request->parts, is_named && !always_differs ? entry : NULL);
    }
}

/* By what stat says, since a folder of sources may have gigabytes. */
static void add_tree(ct_context *cx, ct_inputs *inputs, const char *path, int depth, ct_list *parts) {
    ct_list names = depth < DEEPEST_TREE ? ct_inputs_list(cx, inputs, path) : (ct_list){0};
    CT_ADD(cx, parts, path, ct_aspect_state(cx, CT_CONTENTS, path));
    CT_EACH(name, names) {
        const char *entry = ct_path_join(cx, path, name);
        if (!ct_equal(name, ".git") &&
            !(ct_inputs_is_link(cx, &(ct_inputs){0}, entry) && ct_inputs_is_dir(cx, &(ct_inputs){0}, entry))) {
            add_tree(cx, inputs, entry, depth + 1, parts);
        }
    }
}

static void add_settings(ct_context *cx, const ct_planner *planner, ct_list *parts) {
    CT_ADD(cx, parts, planner->bazel.text, ct_repo_config_text(cx, &planner->config),
           ct_format(cx, "%zu", planner->bundled.count));
    CT_EACH_ITEM(ct_choice, choice, planner->choices) {
        const ct_library *library = choice->library;
        CT_ADD(cx, parts, library->recipe->name, library->version ? library->version : "",
               library->fault ? library->fault : "");
        ct_list_extend(cx, parts, library->recipe->repositories);
        ct_list_extend(cx, parts, library->recipe->rules);
    }
}

static const char *inputs_id(ct_context *cx, const ct_bazel_client *bazel, const ct_planner *planner,
                             const ct_repo_graph *graph, const char *package_dir) {
    ct_inputs *inputs = planner->prober->inputs;
    ct_list parts = {0};
    enum ct_status status = ct_try_apart(cx, add_starlark, &(struct request){cx, bazel, planner, graph, &parts});
    if (status != CT_OK) {
        ct_fail(cx, status, "%s", cx->error);
    }
    add_settings(cx, planner, &parts);
    CT_ADD(cx, &parts, bazel->command.items[0], package_dir,
           ct_inputs_digest(cx, inputs, ct_path_join(cx, planner->prober->home, CT_HOOK_PATH)));
    ct_list_add(cx, &parts, ct_aspect_state(cx, CT_CONTENTS, ct_path_join(cx, planner->prober->home, "bin/crosstie")));
    CT_EACH(flag, bazel->repository_flags) {
        ct_list_add(cx, &parts, ct_replace(cx, flag, planner->prober->scratch, package_dir));
        const char *distdir = ct_skip_prefix(flag, "--distdir=");
        ct_list_extend(cx, &parts,
                       distdir
                           ? ct_inputs_list(cx, inputs, ct_path_anchor(cx, planner->prober->workspace_root, distdir))
                           : (ct_list){0});
    }

    CT_EACH(path, graph->files) {
        ct_list_add(cx, &parts, ct_inputs_digest(cx, inputs, path));
        ct_list_extend(cx, &parts, ct_inputs_list(cx, inputs, path));
    }
    CT_EACH(path, graph->trees) {
        add_tree(cx, inputs, path, 0, &parts);
    }
    return ct_id_of(cx, ct_quote_command(cx, parts));
}

/* A library may have been installed, or a BUILD file may have come to ask for what only its source has. */
static const char *wants_id(ct_context *cx, ct_planner *planner, const ct_repo_graph *graph, const char *package_dir) {
    ct_list parts = ct_list_copy(cx, ct_planner_plan(cx, planner, &planner->config, graph, package_dir).wants_source);
    CT_EACH_REPO(repo, graph) {
        ct_list_add_optional(cx, &parts, ct_site_match(cx, planner, repo) ? repo->canonical : NULL);
    }
    return ct_id_of(cx, ct_quote_command(cx, parts));
}

const char *ct_inquiry_id(ct_context *cx, const ct_bazel_client *bazel, ct_planner *planner, const ct_repo_graph *graph,
                          const char *package_dir) {
    return CT_CONCAT(cx, inputs_id(cx, bazel, planner, graph, package_dir), wants_id(cx, planner, graph, package_dir));
}

bool ct_inquiry_id_holds(ct_context *cx, const char *id, const ct_bazel_client *bazel, ct_planner *planner,
                         const ct_repo_graph *graph, const char *package_dir) {
    /* The planner keeps what it makes from a graph, so it must see none that is out of date. */
    const char *rest = ct_skip_prefix(id, inputs_id(cx, bazel, planner, graph, package_dir));
    return rest && ct_equal(rest, wants_id(cx, planner, graph, package_dir));
}
