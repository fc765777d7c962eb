#include "cmd/bazel.h"

#include <stdio.h>

#include "base/env.h"
#include "bazel/launch.h"
#include "cmd/interrupt.h"
#include "cmd/pipeline.h"
#include "package/publish.h"

static ct_list plain_command(ct_context *cx, const ct_request *request, ct_list args) {
    ct_lookup lookup = {.inputs = request->inputs, .path = ct_env_get(request->invocation.env, "PATH")};
    ct_list command = {0};
    ct_list_add(cx, &command, ct_bazel_find(cx, lookup, request->options.bazel));
    ct_list_extend(cx, &command, args);
    return command;
}

static ct_list command_with_toolchain(ct_context *cx, const ct_request *request, ct_list args) {
    ct_run run = ct_run_prepare_for_bazel(cx, request, args);
    ct_pipeline_refresh(cx, &run);
    ct_package_hold(cx, run.workspace.package_dir);
    return ct_run_bazel_command(cx, &run, args);
}

enum ct_status ct_cmd_bazel(ct_context *cx, const ct_request *request, ct_list args) {
    ct_list command = ct_bazel_needs_no_toolchain(args) ? plain_command(cx, request, args)
                                                        : command_with_toolchain(cx, request, args);
    ct_clean_up(cx);
    fflush(NULL);
    ct_interrupt_release();
    int cause = ct_process_exec(command.items[0], command, request->invocation.env);
    ct_fail(cx, CT_FAILED, "cannot start %s\n  %s\n  name another Bazel with --bazel", command.items[0],
            strerror(cause));
}
