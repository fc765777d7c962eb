#include "cli/nested.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/quote.h"
#include "bazel/argv.h"
#include "bazel/launch.h"
#include "inputs/id.h"
#include "model/names.h"
#include "package/locks.h"

#define OUR_DIR "/" CT_NESTED_DIR

/* A call of crosstie that leads to an equal call can only go on without end. */
static const char *add_call(ct_context *cx, const ct_request *request, const char *command, ct_list args) {
    ct_list env = request->invocation.env, call = {0};
    const char *earlier = ct_env_get(env, CT_CALLS_VARIABLE), *path = ct_env_get(env, "PATH");
    size_t at = ct_bazel_command_index(args);
    CT_ADD(cx, &call, request->invocation.start_dir, command, at < args.count ? args.items[at] : "");
    ct_list_add_optional(cx, &call, request->options.bazel);
    const char *id = ct_id_of(cx, ct_quote_command(cx, call));
    if (earlier && strstr(earlier, id)) {
        ct_fail(
            cx, CT_BAD_INPUT,
            "%s leads back to crosstie\n  crosstie runs it as the real Bazel, so the two would start each other without end\n"
            "  in that script write `crosstie --bazel REAL-BAZEL bazel`, or remove it and run `crosstie wrap`",
            ct_bazel_find(cx, (ct_lookup){request->inputs, .path = path}, request->options.bazel));
    }
    return earlier ? CT_CONCAT(cx, earlier, " ", id) : id;
}

/* With another PATH than the outer Bazel's, an inner one would run every genrule again. */
static const char *without_our_dir(ct_context *cx, const char *path) {
    for (const char *start = path, *end; (end = strchr(start, ':')); start = end + 1) {
        if (ct_list_matches(CT_LIST("*/gen-*" OUR_DIR), ct_copy(cx, start, (size_t)(end - start)))) {
            return CT_CONCAT(cx, ct_copy(cx, path, (size_t)(start - path)), end + 1);
        }
    }
    return path;
}

ct_request ct_nested_request(ct_context *cx, ct_request request, const char *command, ct_list args) {
    ct_list *env = &request.invocation.env;
    const char *real = ct_env_get(*env, "BAZEL_REAL"), *path = ct_env_get(*env, "PATH");
    request.is_under_bazel = ct_env_get(*env, CT_CALLS_VARIABLE);
    request.is_called_back = real && request.is_under_bazel;
    if (request.is_called_back || (real && !request.options.bazel && ct_path_is_program(real))) {
        request.options.bazel = real;
    }
    ct_env_set(cx, env, CT_CALLS_VARIABLE, add_call(cx, &request, command, args));
    if (path) {
        ct_env_set(cx, env, "PATH", without_our_dir(cx, path));
    }
    return request;
}

bool ct_nested_runs_program(ct_context *cx, const ct_run *run) {
    return ct_equal(ct_run_command(run, NULL), "run") && !strchr(run->workspace.package_dir, ':') &&
           ct_env_get(run->request->invocation.env, "PATH") &&
           !ct_flags_find(cx, ct_run_bazel_flags(cx, run), CT_LIST("--script_path", "--norun", "--run")).count;
}

/* Bazel omits this line under --script_path. It shows people, and `diagnose`, where the program's output starts. */
static void announce(ct_context *cx, const ct_run *run) {
    if (ct_list_has(ct_bazel_startup_options(cx, run->bazel_args), "--quiet") ||
        ct_flags_find(cx, ct_run_bazel_flags(cx, run), CT_LIST("--ui_event_filters")).count) {
        return;
    }
    const char *target = ct_list_first(ct_bazel_args_sort(cx, run->bazel_args).targets);
    fprintf(stderr, "INFO: Running command line of %s\n", ct_quote_terminal(cx, target ? target : "the target"));
}

ct_list ct_nested_script_args(ct_context *cx, const ct_run *run, const char *script_path) {
    size_t after_command = ct_bazel_command_index(run->bazel_args) + 1;
    ct_list args = ct_list_slice(cx, run->bazel_args, 0, after_command);
    ct_list_add(cx, &args, CT_CONCAT(cx, "--script_path=", script_path));
    ct_list_extend(cx, &args, ct_list_tail(cx, run->bazel_args, after_command));
    return args;
}

static ct_list program_env(ct_context *cx, const ct_run *run) {
    ct_list env = run->request->invocation.env;
    ct_env_set(cx, &env, CT_CALLS_VARIABLE, NULL);
    /* Bazelisk sets this for tools/bazel. Under it, a Bazelisk that the program starts would pass tools/bazel over. */
    if (ct_env_get(env, "BAZEL_REAL")) {
        ct_env_set(cx, &env, "BAZELISK_SKIP_WRAPPER", NULL);
    }
    /* This generation's own `bazel`, and not the current one's, which another shell may have made by then. */
    const char *generation = ct_package_hold(cx, run->workspace.package_dir);
    ct_env_set(cx, &env, "PATH", CT_CONCAT(cx, generation, OUR_DIR ":", ct_env_get(env, "PATH")));
    return env;
}

void ct_nested_become_program(ct_context *cx, const ct_run *run, const char *script_path) {
    ct_buffer script;
    if (!ct_file_read(cx, script_path, 16 * CT_MIB, &script) || !ct_has_prefix(ct_buffer_text(script), "#!")) {
        ct_fail(cx, CT_FAILED,
                "Bazel ended well, but did not say how to run the program\n  it wrote no script for --script_path\n"
                "  if it runs in a container, set TMPDIR to a folder that both sides see");
    }
    /* As an argument the script could be too long. So the shell reads it from a descriptor, which it then closes. */
    int file = open(script_path, O_RDONLY);
    if (file < 0) {
        ct_file_fail(cx, "read", script_path);
    }
    const char *text = ct_format(cx, "exec %d<&-\n%s", file, script.data);
    ct_file_write(cx, script_path, text, strlen(text), O_TRUNC, S_IRWXU);
    ct_clean_up(cx);
    announce(cx, run);
    const char *shell = ct_copy(cx, script.data + strlen("#!"), strcspn(script.data, "\n") - strlen("#!"));
    int cause = ct_process_exec(shell, CT_LIST(shell, "-c", ct_format(cx, ". /dev/fd/%d", file)), program_env(cx, run));
    ct_fail(cx, CT_FAILED, "cannot start %s, which is to run the program\n  %s\n  name another with --shell_executable",
            shell, strerror(cause));
}
