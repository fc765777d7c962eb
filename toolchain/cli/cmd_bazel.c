#include "cli/commands.h"

#include <stdio.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "bazel/argv.h"
#include "bazel/bazelisk.h"
#include "bazel/client.h"
#include "bazel/launch.h"
#include "cli/foreground.h"
#include "cli/nested.h"
#include "console/interrupt.h"
#include "console/say.h"
#include "generate/pipeline.h"
#include "generate/watch_stage.h"
#include "model/names.h"
#include "model/toolchain_file.h"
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

    start_servers(cx, &run);
    const char *script_path = NULL;
    if (ct_nested_runs_program(cx, &run)) {
        const char *dir = ct_dir_make_temp(cx, ct_env_temp_dir(request->invocation.env), "crosstie-run-");
        script_path = ct_path_join(cx, dir, "script");
        args = ct_nested_script_args(cx, &run, script_path);
    }

    ct_watch_build_begins(cx, &run);
    int wait_status = ct_foreground_run(cx, ct_bazelisk_option_first(cx, ct_run_bazel_command(cx, &run, args)),
                                        request->invocation.env);
    bool is_trusted = ct_watch_build_ends(cx, &run);
    if (wait_status != 0) {
        return (enum ct_status)ct_foreground_end_alike(cx, wait_status);
    }
    if (is_trusted && script_path) {
        ct_nested_become_program(cx, &run, script_path);
    }
    return is_trusted ? CT_OK : CT_FAILED;
}
