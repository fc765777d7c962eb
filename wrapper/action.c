#include "action.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "base/env.h"
#include "base/process.h"
#include "base/quote.h"

extern char **environ;

static void release_signals(void) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

int ct_action_main(char **argv, void (*work)(ct_context *, void *)) {
    static ct_context cx;
    if (!argv[0]) {
        return CT_BAD_INPUT;
    }
    ct_action action = {ct_list_from_array((const char **)argv + 1), ct_list_from_array((const char **)environ),
                        argv[0], 0};
    enum ct_status status = ct_try(&cx, work, &action);
    if (status != CT_OK && !ct_is_interrupted(&cx)) {
        fprintf(stderr, "crosstie: %s\n", ct_printable_error(&cx));
    }
    ct_clean_up(&cx); /* the memory goes with the process */

    /* A signal that was held back while there were files to remove takes effect here. */
    release_signals();
    if (WIFSIGNALED(action.wait_status)) {
        /* The compiler's core file is the one worth keeping. */
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        signal(WTERMSIG(action.wait_status), SIG_DFL);
        raise(WTERMSIG(action.wait_status));
        return 128 + WTERMSIG(action.wait_status);
    }
    return action.wait_status ? WEXITSTATUS(action.wait_status) : (int)status;
}

ct_plan *ct_action_plan(ct_context *cx, const ct_action *action, ct_entry entry) {
    const char *debug = ct_env_get(action->env, "CROSSTIE_DEBUG");
    ct_plan *plan = CT_NEW(cx, ct_plan);
    plan->entry = entry;
    plan->explains = plan->keeps_files = debug && !ct_equal(debug, "0");
    plan->runs_here = true;
    ct_plan_make(cx, plan, action->args, action->env);
    if (plan->explains) {
        fputs(ct_plan_describe(cx, plan), stderr);
    }
    return plan;
}

void ct_action_fail_to_start(ct_context *cx, const char *program, int cause) {
    ct_fail(cx, CT_FAILED,
            "cannot start %s\n  %s\n  check that it, and a script's interpreter, exist where actions run; "
            "if it has moved, run `crosstie generate` again",
            program, strerror(cause));
}

void ct_action_exec(ct_context *cx, const char *program, ct_list command, ct_list env) {
    release_signals();
    ct_action_fail_to_start(cx, program, ct_process_exec(program, command, env));
}
