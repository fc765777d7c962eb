#include "generate/run.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/secret.h"
#include "bazel/argv.h"
#include "bazel/flags_in_force.h"
#include "bazel/launch.h"
#include "bazel/version.h"
#include "package/rc_writer.h"
#include "probe/machine.h"

ct_workspace ct_request_workspace(ct_context *cx, const ct_request *request) {
    return ct_workspace_locate(cx, request->invocation.start_dir, request->options.out, request->options.is_repository);
}

/* The settings depend on the rc files, so only the command line can say which Bazel it is. */
static const char *bazel_label(ct_context *cx, const ct_request *request, const ct_workspace *workspace) {
    ct_lookup lookup = {request->inputs, ct_env_get(request->invocation.env, "PATH"), workspace->package_dir};
    const char *bazel = ct_bazel_look_for(cx, lookup, request->options.bazel);
    if (bazel) {
        return ct_bazel_label_ask(cx, bazel, request->invocation.env);
    }
    const ct_yaml_entry *given =
        ct_yaml_doc_find(&request->options.settings.values, ct_keys[CT_KEY_BAZEL_VERSION].name);
    return given ? ct_list_first(given->values) : NULL;
}

ct_rc ct_run_read_rc(ct_context *cx, const ct_run *run, ct_list startup) {
    const ct_invocation *invocation = &run->request->invocation;
    ct_rc rc = ct_rc_read(cx, invocation, &run->workspace, startup, NULL);
    if (rc.depends_on_version) {
        return ct_rc_read(cx, invocation, &run->workspace, startup, bazel_label(cx, run->request, &run->workspace));
    }
    return rc;
}

ct_rc ct_run_rc(ct_context *cx, const ct_run *run) {
    return run->bazel_args.count ? run->rc : ct_run_read_rc(cx, run, (ct_list){0});
}

const char *ct_run_command(const ct_run *run, const char *otherwise) {
    size_t at = ct_bazel_command_index(run->bazel_args);
    return at < run->bazel_args.count ? run->bazel_args.items[at] : otherwise;
}

ct_flag_sources ct_run_flags_for(ct_context *cx, const ct_run *run, const char *command) {
    const ct_machine *here = ct_machine_here(cx);
    ct_rc rc = ct_run_rc(cx, run);
    ct_list flags = ct_list_tail(cx, run->bazel_args, ct_bazel_command_index(run->bazel_args) + 1);
    return ct_flags_in_force(cx, &rc, run->workspace.root, here ? here->os : "", command, flags);
}

ct_flag_sources ct_run_bazel_flags(ct_context *cx, const ct_run *run) {
    return ct_run_flags_for(cx, run, ct_run_command(run, "test"));
}

static ct_list variables_from_flags(ct_context *cx, const ct_run *run) {
    ct_flag_sources sources = ct_run_bazel_flags(cx, run);
    return ct_env_merge(cx, ct_flags_stock_options(cx, sources), ct_flags_machine_options(cx, sources));
}

static ct_run with_settings(ct_context *cx, ct_run run, ct_list bazel_env) {
    const ct_request *request = run.request;
    run.settings = ct_settings_load(cx, request->inputs, run.workspace.root, &request->options.settings,
                                    request->invocation.env, bazel_env);
    run.flag_variables = bazel_env;
    ct_secrets_learn(cx, run.settings.env);
    CT_EACH_ITEM(ct_rc_line, line, run.rc) {
        ct_secrets_learn(cx, line->args);
    }
    ct_secrets_learn(cx, run.bazel_args);
    run.keys = CT_NEW(cx, ct_site_keys);
    run.lookup = (ct_lookup){request->inputs, ct_env_get(run.settings.env, "PATH"), run.workspace.main_dir};
    return run;
}

ct_run ct_run_prepare(ct_context *cx, const ct_request *request) {
    ct_run run = {.request = request, .workspace = ct_request_workspace(cx, request)};
    /* Bazel gives a repository rule the variables of its flags itself. */
    bool reads_flags = !request->options.is_repository;
    return with_settings(cx, run, reads_flags ? variables_from_flags(cx, &run) : (ct_list){0});
}

/* Bazel builds in a read-only workspace. One whose rc file imports the package has to keep it. */
static ct_workspace with_writable_package(ct_context *cx, const ct_run *run) {
    if (run->rc.includes_ours || ct_workspace_is_writable(cx, &run->workspace)) {
        return run->workspace;
    }
    const char *dir = ct_caches_state_dir(cx, run->request->invocation.env);
    return dir ? ct_workspace_with_package_in(cx, run->workspace, ct_path_join(cx, dir, "packages")) : run->workspace;
}

ct_run ct_run_prepare_for_bazel(ct_context *cx, const ct_request *request, ct_list args) {
    ct_list startup = ct_bazel_startup_options(cx, args);
    ct_run run = {.request = request, .workspace = ct_request_workspace(cx, request)};
    run.bazel_args = args;
    run.rc = ct_run_read_rc(cx, &run, startup);
    run.workspace = with_writable_package(cx, &run);
    ct_list env = ct_flags_env(cx, &run.rc, args, request->invocation.env);
    run = with_settings(cx, run, ct_env_merge(cx, variables_from_flags(cx, &run), env));
    ct_bazel_refuse_bypass(cx, &run.rc, startup, ct_settings_forces(cx, &run.settings));
    return run;
}

ct_run ct_run_prepare_for_build(ct_context *cx, const ct_request *request, ct_bazel_args args) {
    ct_list build = ct_list_copy(cx, args.startup);
    ct_list_add(cx, &build, "build");
    ct_list_extend(cx, &build, args.flags);
    return ct_run_prepare_for_bazel(cx, request, build);
}

ct_list ct_run_bazel_command(ct_context *cx, const ct_run *run, ct_list args) {
    ct_list command = {0};
    ct_list_add(cx, &command, ct_bazel_find(cx, run->lookup, run->request->options.bazel));
    if (run->rc.includes_ours && ct_workspace_is_aside(&run->workspace)) {
        const char *path = ct_file_make_temp(cx, ct_env_temp_dir(run->request->invocation.env), "crosstie-bazelrc-");
        ct_buffer import = {0};
        ct_rc_put_flag(cx, &import, "import", ct_path_join(cx, run->workspace.package_dir, "bazelrc"));
        ct_list_extend(cx, &command,
                       ct_bazel_startup_with_rc(cx, &run->rc, ct_bazel_startup_options(cx, args), import.data, path));
        ct_list_extend(cx, &command, ct_list_tail(cx, args, ct_bazel_command_index(args)));
        return command;
    }
    ct_list_extend(cx, &command,
                   ct_bazel_rc_options(cx, &run->request->invocation, &run->workspace, &run->rc,
                                       ct_bazel_startup_options(cx, args), ct_settings_forces(cx, &run->settings)));
    ct_list_extend(cx, &command, args);
    return command;
}

ct_list ct_run_repository_flags(ct_context *cx, const ct_run *run) {
    return ct_flags_for_repositories(cx, ct_run_flags_for(cx, run, "build"));
}

ct_bazel_client ct_run_client(ct_context *cx, const ct_run *run, ct_bazel_version bazel, ct_bazel_args args) {
    ct_bazel_client client = {
        .command = ct_run_bazel_command(cx, run, args.startup),
        .env = run->request->invocation.env,
        .build_flags = args.flags,
        .repository_flags = ct_flags_for_query(cx, ct_run_repository_flags(cx, run), bazel),
    };
    return run->server ? ct_own_server_client(cx, run->server, client, bazel) : client;
}

const char *ct_run_package_path(ct_context *cx, const ct_run *run) {
    return run->workspace.package_root ? CT_CONCAT(cx, run->workspace.package_root, ":%workspace%") : "%workspace%";
}

const char *ct_run_tools_dir(ct_context *cx, const ct_run *run) {
    ct_found_flags found = ct_flags_find(cx, ct_run_bazel_flags(cx, run), CT_LIST("--remote_executor"));
    CT_EACH_ITEM(ct_found_flag, flag, found) {
        if (!ct_has_suffix(flag->text, "=")) {
            return NULL;
        }
    }
    return run->workspace.package_dir;
}

ct_list ct_run_own_command(ct_context *cx, const ct_run *run) {
    ct_list command = {0};
    CT_ADD(cx, &command, run->request->invocation.self, "--out", CT_CONCAT(cx, "//", run->workspace.package));
    ct_list_extend(cx, &command, run->request->options.repeated);
    return command;
}
