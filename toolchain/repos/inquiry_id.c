#include "repos/inquiry_id.h"

#include "base/env.h"
#include "base/quote.h"
#include "bazel/argv.h"
#include "inputs/id.h"
#include "starlark/file_search.h"

static void add_texts_under(ct_context *cx, ct_inputs *inputs, const char *dir, ct_list *texts) {
    ct_list paths = ct_starlark_files(cx, inputs, dir);
    CT_EACH(path, paths) {
        if (ct_has_suffix(path, ".bzl") || ct_has_suffix(path, "/MODULE.bazel")) {
            ct_list_add_optional(cx, texts, ct_starlark_file_text(cx, inputs, path));
        }
    }
}

static const char *make_key(ct_context *cx, const ct_inquiry *inquiry, const ct_planner *planner,
                            const ct_repo_facts *facts) {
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
        bool is_named = strstr(text, CT_CONCAT(cx, "\"", name, "\"")) || strstr(text, CT_CONCAT(cx, "'", name, "'"));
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
    const char *key;
};

static void answer_request(ct_context *cx, void *data) {
    struct request *request = data;
    request->key = CT_CONCAT(request->lasting, make_key(cx, request->inquiry, request->planner, request->facts));
}

/* A large project has megabytes of Starlark, none of which is needed afterwards. */
const char *ct_inquiry_id(ct_context *cx, const ct_inquiry *inquiry, const ct_planner *planner,
                          const ct_repo_facts *facts) {
    struct request request = {cx, inquiry, planner, .facts = facts};
    enum ct_status status = ct_try_apart(cx, answer_request, &request);
    if (status != CT_OK) {
        ct_fail(cx, status, "%s", cx->error);
    }
    return request.key;
}
