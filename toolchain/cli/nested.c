#include "cli/nested.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/quote.h"
#include "bazel/argv.h"
#include "bazel/launch.h"
#include "console/interrupt.h"
#include "model/names.h"

#define STARTED "CROSSTIE_STARTED_BAZEL"
#define OUR_DIR "/current/" CT_NESTED_DIR

ct_request ct_nested_request(ct_context *cx, ct_request request) {
    ct_list *env = &request.invocation.env;
    const char *real = ct_env_get(*env, "BAZEL_REAL"), *path = ct_env_get(*env, "PATH");
    request.is_called_back = real && ct_env_get(*env, STARTED);
    if (request.is_called_back || (real && !request.options.bazel && ct_path_is_program(real))) {
        request.options.bazel = real;
    }
    ct_env_set(cx, env, STARTED, "1");
    /* With another PATH than the outer Bazel's, this one would run every genrule again. */
    const char *ours = path ? strstr(path, OUR_DIR ":") : NULL, *start = ours;
    if (ours) {
        while (start > path && start[-1] != ':') {
            start--;
        }
        ct_env_set(cx, env, "PATH",
                   CT_CONCAT(cx, ct_copy(cx, path, (size_t)(start - path)), ours + strlen(OUR_DIR ":")));
    }
    return request;
}

bool ct_nested_runs_program(ct_context *cx, const ct_run *run) {
    return ct_equal(ct_run_command(run, NULL), "run") && !strchr(run->workspace.package_dir, ':') &&
           ct_env_get(run->request->invocation.env, "PATH") &&
           !ct_flags_find(cx, ct_run_bazel_flags(cx, run), CT_LIST("--script_path", "--norun", "--run")).count;
}

static volatile sig_atomic_t bazel_pid, early_signal;

/* A terminal's Ctrl-C has reached Bazel already, and the third that it gets kills its server. */
static void pass_on(int number, siginfo_t *info, void *unused) {
    (void)unused;
    if (!bazel_pid) {
        early_signal = number;
    } else if (number != SIGINT || info->si_pid) {
        kill(bazel_pid, number);
    }
}

/* Bazel ends in its own way and time when it is signalled, as it would if we had become it. */
static void wait_for_bazel(ct_context *cx, ct_process *bazel) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction before[CT_COUNT(numbers)];
    /* Before it starts, or a signal could end us and leave it running. One that is ignored stays so, for it too. */
    for (size_t i = 0; i < CT_COUNT(numbers); i++) {
        sigaction(numbers[i], NULL, &before[i]);
        if (before[i].sa_handler != SIG_IGN) {
            sigaction(numbers[i], &(struct sigaction){.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO}, NULL);
        }
    }
    ct_process_start(cx, bazel);
    bazel_pid = *bazel->pid;
    if (early_signal && bazel_pid > 0) {
        kill(bazel_pid, early_signal);
    }
    cx->interrupted = NULL; /* so that the wait needs no pauses */
    ct_process_wait(cx, bazel);
    bazel_pid = 0;
    for (size_t i = 0; i < CT_COUNT(numbers); i++) {
        sigaction(numbers[i], &before[i], NULL);
    }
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

static _Noreturn void become_script(ct_context *cx, const ct_run *run, const char *script) {
    const char *shell = ct_copy(cx, script + strlen("#!"), strcspn(script, "\n") - strlen("#!"));
    ct_list env = run->request->invocation.env;
    ct_env_set(cx, &env, STARTED, NULL);
    ct_env_set(cx, &env, "PATH", CT_CONCAT(cx, run->workspace.package_dir, OUR_DIR ":", ct_env_get(env, "PATH")));
    int cause = ct_process_exec(shell, CT_LIST(shell, "-c", script), env);
    ct_fail(cx, CT_FAILED, "cannot start %s, which is to run the program\n  %s\n  name another with --shell_executable",
            shell, strerror(cause));
}

int ct_nested_run_program(ct_context *cx, const ct_run *run) {
    ct_list env = run->request->invocation.env, given = run->bazel_args;
    size_t after_command = ct_bazel_command_index(given) + 1;
    const char *path = ct_path_join(cx, ct_dir_make_temp(cx, ct_env_temp_dir(env), "crosstie-run-"), "script");
    ct_list args = ct_list_slice(cx, given, 0, after_command);
    ct_list_add(cx, &args, CT_CONCAT(cx, "--script_path=", path));
    ct_list_extend(cx, &args, ct_list_tail(cx, given, after_command));
    ct_process bazel = {.command = ct_run_bazel_command(cx, run, args), .env = env};
    fflush(NULL);
    ct_interrupt_release();
    wait_for_bazel(cx, &bazel);
    if (bazel.start_error) {
        ct_bazel_fail_to_start(cx, bazel.command.items[0], bazel.start_error);
    }
    ct_buffer script;
    bool is_built = bazel.wait_status == 0 && ct_file_read(cx, path, 16 * CT_MIB, &script);
    ct_clean_up(cx);
    if (is_built && ct_has_prefix(script.data, "#!")) {
        announce(cx, run);
        become_script(cx, run, script.data);
    }
    if (bazel.wait_status == 0) {
        ct_fail(cx, CT_FAILED,
                "Bazel ended well, but did not say how to run the program\n  it wrote no script for --script_path\n"
                "  if it runs in a container, set TMPDIR to a folder that both sides see");
    }
    if (WIFSIGNALED(bazel.wait_status)) {
        raise(WTERMSIG(bazel.wait_status));
        return 128 + WTERMSIG(bazel.wait_status);
    }
    return WEXITSTATUS(bazel.wait_status);
}
