#include "cli/commands.h"

#include <stdio.h>

#include "base/env.h"
#include "base/path.h"
#include "bazel/argv.h"
#include "bazel/client.h"
#include "bazel/launch.h"
#include "cli/nested.h"
#include "console/interrupt.h"
#include "console/say.h"
#include "generate/pipeline.h"
#include "model/names.h"
#include "model/toolchain_file.h"
#include "package/publish.h"
#include "probe/sccache_server.h"

static ct_list plain_command(ct_context *cx, const ct_request *request, ct_list args) {
    ct_lookup lookup = {.inputs = request->inputs, .path = ct_env_get(request->invocation.env, "PATH")};
    ct_list command = {0};
    ct_list_add(cx, &command, ct_bazel_find(cx, lookup, request->options.bazel));
    ct_list_extend(cx, &command, args);
    return command;
}

static _Noreturn void become_bazel(ct_context *cx, const ct_request *request, ct_list command) {
    ct_clean_up(cx);
    fflush(NULL);
    ct_interrupt_release();
    int cause = ct_process_exec(command.items[0], command, request->invocation.env);
    ct_bazel_fail_to_start(cx, command.items[0], cause);
}

static void start_servers(ct_context *cx, const ct_run *run) {
    const ct_toolchain *toolchain =
        ct_toolchain_read(cx, ct_path_join(cx, run->workspace.package_dir, CT_TOOLCHAIN_FILE));

    ct_sccache_start(cx, &toolchain->target, run->settings.env);
    if (!cx->notes.count) {
        ct_sccache_start(cx, &toolchain->exec, run->settings.env);
    }
    ct_flush_notes(cx);
}

enum ct_status ct_cmd_bazel(ct_context *cx, const ct_request *request, ct_list args) {
    if (request->is_called_back || ct_bazel_needs_no_toolchain(args)) {
        become_bazel(cx, request, plain_command(cx, request, args));
    }
    ct_cli_refuse_among(cx, ct_bazel_startup_options(cx, args), "bazel");
    /* Later it may be another flag's value, or the project's --flag_alias. If not, Bazel refuses it. */
    const char *misplaced = ct_cli_misplaced(cx, args, "bazel");
    if (misplaced) {
        ct_say_notes(cx, CT_LIST(misplaced));
    }
    ct_run run = ct_run_prepare_for_bazel(cx, request, args);
    ct_pipeline_refresh(cx, &run);
    ct_package_hold(cx, run.workspace.package_dir);
    start_servers(cx, &run);
    if (ct_nested_runs_program(cx, &run)) {
        return (enum ct_status)ct_nested_run_program(cx, &run);
    }
    become_bazel(cx, request, ct_run_bazel_command(cx, &run, args));
}
