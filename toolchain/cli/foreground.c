#include "cli/foreground.h"

#include <stdio.h>
#include <sys/wait.h>

#include "base/process.h"
#include "bazel/client.h"
#include "console/interrupt.h"

static volatile sig_atomic_t bazel_pid, early_signal;

/* A terminal's Ctrl-C has reached Bazel already, and the third that it gets kills its server. */
static void pass_on(int number, siginfo_t *info, void *unused) {
    (void)unused;
    if (!bazel_pid) {
        early_signal = number;
    } else if ((number != SIGINT && number != SIGQUIT) || info->si_pid) {
        kill(bazel_pid, number);
    }
}

/* Bazel ends in its own way and time when it is signalled, as it would if we had become it. */
static void wait_for_bazel(ct_context *cx, ct_process *bazel) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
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

int ct_foreground_run(ct_context *cx, ct_list command, ct_list env) {
    ct_process bazel = {.command = command, .env = env, .is_quick = true, .dies_with_us = true};
    fflush(NULL);
    ct_interrupt_release();
    wait_for_bazel(cx, &bazel);
    if (bazel.start_error) {
        ct_bazel_fail_to_start(cx, command.items[0], bazel.start_error);
    }
    return bazel.wait_status;
}

int ct_foreground_end_alike(ct_context *cx, int wait_status) {
    if (!WIFSIGNALED(wait_status)) {
        return WEXITSTATUS(wait_status);
    }
    ct_clean_up(cx);
    raise(WTERMSIG(wait_status));
    return 128 + WTERMSIG(wait_status);
}
