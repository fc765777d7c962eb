#include "repos/inquiry/inquiry.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "bazel/argv.h"
#include "bazel/flags_in_force.h"
#include "bazel/marker.h"
#include "bazel/queries.h"
#include "bazel/switches.h"
#include "repos/graph/declaration.h"
#include "repos/inquiry/modules.h"
#include "repos/inquiry/others.h"
#include "repos/inquiry/registries.h"
#include "starlark/module_file.h"

static ct_repo_graph *graph_under(ct_context *cx, ct_bazel_version bazel, ct_list flags) {
    ct_repo_graph *graph = CT_NEW(cx, ct_repo_graph);
    graph->has_workspace =
        !ct_bazel_has(bazel, CT_BAZEL_LACKS_WORKSPACE) &&
        ct_switch_is_on(flags, CT_LIST("enable_workspace"), !ct_bazel_has(bazel, CT_BAZEL_DEFAULTS_TO_NO_WORKSPACE));
    graph->has_modules = ct_modules_are_on(bazel, flags, ct_bazel_has(bazel, CT_BAZEL_DEFAULTS_TO_MODULES));
    return graph;
}

ct_repo_graph *ct_inquiry_guess(ct_context *cx, const ct_planner *planner, ct_list flags) {
    if (planner->config.sources.count || planner->config.absent_auto) {
        ct_fail(
            cx, CT_BAD_INPUT,
            "%s needs Bazel\n  only Bazel can say how the project declares its repositories, and there is none on PATH\n"
            "  install it, or name it with --bazel",
            planner->config.sources.count ? "repositories.sources" : "`absent: auto`");
    }
    ct_repo_graph *graph = graph_under(cx, planner->bazel, flags);
    ct_module_file file = ct_module_file_read(cx, graph->has_modules ? planner->root_files.module_text : NULL);
    CT_EACH_ITEM(ct_module_mention, dependency, file) {
        ct_repo *repo = ct_graph_add(cx, graph, CT_CONCAT(cx, dependency->name, "+"));
        repo->is_direct = true;
        repo->version = dependency->version;
        ct_graph_add_alias(cx, graph, repo, dependency->repo_name ? dependency->repo_name : repo->name);
    }
    CT_EACH(text, planner->root_files.texts) {
        ct_starlark_calls calls = ct_starlark_read(cx, graph->has_workspace ? text : "", (ct_list){0}).calls;
        CT_EACH_ITEM(ct_starlark_call, call, calls) {
            const char *name = ct_call_string(call, "name");
            if (ct_is_repository_name(name) && ct_declaration_has_url(call)) {
                ct_declaration_read(cx, ct_graph_add(cx, graph, name), call);
            }
        }
    }
    return graph;
}

static void add_overrides(ct_session *session, ct_list entries, const char *prefix) {
    ct_context *cx = session->cx;
    const ct_prober *prober = session->planner->prober;
    CT_EACH(entry, entries) {
        const char *dir = ct_bazel_override_dir(cx, prober->inputs, prober->workspace_root, session->bazel.env, entry);
        if (dir && (ct_path_within(dir, session->inquiry->package_dir) || ct_path_within(dir, prober->scratch))) {
            continue;
        }
        ct_env_set(cx, &session->overridden, CT_CONCAT(cx, prefix, ct_pair_name(cx, entry + strspn(entry, "@"))), dir);
        ct_list_add_optional(cx, &session->graph->folders, dir);
    }
}

/* Bazel's own account of its flags also has those of a script around it, and of rc files that we do not know of. */
static void ask_about_flags(ct_session *session) {
    ct_context *cx = session->cx;
    const ct_planner *planner = session->planner;
    ct_bazel_answer info =
        ct_bazel_ask(cx, &session->bazel,
                     (ct_bazel_question){"info", CT_LIST("--announce_rc", "install_base", "output_base"),
                                         .doing = "starting Bazel"});
    ct_list words = ct_flags_announced(cx, info.log);
    ct_list_extend(cx, &words, session->bazel.repository_flags);
    session->graph = graph_under(cx, planner->bazel, words);
    session->graph->install_base = ct_info_value(cx, info.text, "install_base");
    if (!info.succeeded || !session->graph->install_base) {
        ct_fail(cx, CT_FAILED,
                "Bazel cannot read the project's repositories\n  %s\n  make `bazel info` work in this workspace",
                info.errors.summary);
    }
    add_overrides(session, ct_bazel_flag_values(cx, words, "--override_repository"), "");
    add_overrides(session, ct_bazel_flag_values(cx, words, "--override_module"), "module ");
    /* The hooks report by print(), and a failure's rule is named in an INFO. */
    ct_list_add(cx, &session->flags, "--ui_event_filters=+debug,+info,+error");
    if (!session->graph->has_modules) {
        return;
    }
    /* What Bazel has to say of a version, it says in the build, where that module may be served. */
    if (ct_bazel_has(planner->bazel, CT_BAZEL_HAS_LOCK_FILE)) {
        CT_ADD(cx, &session->flags, "--lockfile_mode=off", "--allow_yanked_versions=all",
               "--check_direct_dependencies=off");
    }
    /* Bazel's eight take a quarter of a minute for each file of a registry that is down. */
    if (ct_bazel_has(planner->bazel, CT_BAZEL_DUMPS_MAPPING) &&
        !ct_bazel_flag_values(cx, words, "--http_connector_attempts").count) {
        ct_list_add(cx, &session->flags, "--http_connector_attempts=3");
    }
    bool reads_patches = planner->config.sources.count || session->inquiry->is_listing;
    ct_registries_start(session, ct_bazel_flag_values(cx, words, "--registry"),
                        !planner->config.absent_auto || reads_patches);
}

static ct_list lasting_paths(const ct_session *session, ct_list names) {
    ct_context *cx = session->cx;
    ct_list paths = {0};
    CT_EACH(name, names) {
        const char *inside = *name == '/' && name[1] != '/' ? NULL : strstr(name, "//");
        const char *dir = inside ? ct_session_lasting_dir(session, ct_copy(cx, name, (size_t)(inside - name))) : NULL;
        const char *path = !inside ? name : dir ? ct_path_normalize(cx, CT_CONCAT(cx, dir, inside)) : NULL;
        path = ct_session_original_path(session, path);
        /* What lies in a fetched or served repository follows from its declaration. */
        ct_list places = CT_LIST(ct_session_scratch(session), session->planner->prober->scratch,
                                 session->graph->install_base, session->inquiry->package_dir);
        CT_EACH(place, places) {
            path = path && ct_path_within(path, place) ? NULL : path;
        }
        ct_list_add_optional(cx, &paths, path);
    }
    return ct_list_sorted_set(cx, paths);
}

/* WORKSPACE may load from a repository whose rule reads anything, such as a deps.json, and a rule reads its patches. */
static void gather_inputs(ct_session *session) {
    ct_context *cx = session->cx;
    ct_repo_graph *graph = session->graph;
    const ct_own_server *server = session->inquiry->server;
    ct_rule_inputs inputs = session->read;
    ct_list names = ct_dir_list(cx, ct_session_dir(session, ""));
    CT_EACH(name, names) {
        ct_marker_read(cx, server->output_base, name, &inputs);
    }
    ct_list_extend(cx, &inputs.files, inputs.listings);
    ct_list_extend(cx, &inputs.files, graph->files);
    ct_list_extend(cx, &inputs.trees, graph->trees);
    graph->files = lasting_paths(session, inputs.files);
    graph->trees = lasting_paths(session, inputs.trees);
    graph->variables = ct_list_sorted_set(cx, inputs.variables);
    graph->folders = lasting_paths(session, graph->folders);
}

ct_session *ct_inquire(ct_context *cx, const ct_inquiry *inquiry, ct_planner *planner) {
    ct_session *session = CT_NEW(cx, ct_session);
    *session = (ct_session){cx, inquiry, planner, .bazel = inquiry->bazel};
    ask_about_flags(session);
    if (session->graph->has_modules) {
        ct_modules_find(session);
        session->graph->registries = ct_registries_offline(session);
    }
    ct_others_find(session);
    gather_inputs(session);
    return session;
}
