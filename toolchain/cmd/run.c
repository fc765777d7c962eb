#include "cmd/run.h"

#include "base/env.h"
#include "bazel/argv.h"
#include "bazel/flags_in_force.h"
#include "bazel/launch.h"

ct_workspace ct_request_workspace(ct_context *cx, const ct_request *request) {
    return ct_workspace_locate(cx, request->invocation.start_dir, request->options.out, request->options.is_repository);
}

static ct_run with_settings(ct_context *cx, ct_run run, ct_list bazel_env) {
    const ct_request *request = run.request;
    run.settings = ct_settings_load(cx, request->inputs, run.workspace.root, &request->options.settings,
                                    request->invocation.env, bazel_env);
    run.lookup = (ct_lookup){request->inputs, ct_env_get(run.settings.env, "PATH"), run.workspace.package_dir};
    return run;
}

ct_run ct_run_prepare(ct_context *cx, const ct_request *request) {
    ct_run run = {.request = request, .workspace = ct_request_workspace(cx, request)};
    return with_settings(cx, run, (ct_list){0});
}

ct_run ct_run_prepare_for_bazel(ct_context *cx, const ct_request *request, ct_list args) {
    ct_list startup = ct_bazel_startup_options(cx, args);
    ct_run run = {.request = request, .workspace = ct_request_workspace(cx, request)};
    run.bazel_args = args;
    run.rc = ct_rc_read(cx, &request->invocation, &run.workspace, startup);
    run = with_settings(cx, run, ct_flags_env(cx, &run.rc, args, request->invocation.env));
    ct_bazel_refuse_bypass(cx, &run.rc, startup, ct_settings_forces(cx, &run.settings));
    return run;
}

ct_list ct_run_bazel_command(ct_context *cx, const ct_run *run, ct_list args) {
    ct_list command = {0};
    ct_list_add(cx, &command, ct_bazel_find(cx, run->lookup, run->request->options.bazel));
    ct_list_extend(cx, &command,
                   ct_bazel_rc_options(cx, &run->request->invocation, &run->workspace, &run->rc,
                                       ct_bazel_startup_options(cx, args), ct_settings_forces(cx, &run->settings)));
    ct_list_extend(cx, &command, args);
    return command;
}
