#include "signals.h"

#include <signal.h>

static const int ending[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGPIPE};
static sigset_t held;

static void ignore(int number) { (void)number; }

/* A signal that the caller ignores, as nohup does, must not end the compiler either. */
static bool is_ignored(int number) {
    struct sigaction current;
    return sigaction(number, NULL, &current) == 0 && current.sa_handler == SIG_IGN;
}

static bool is_one_pending(void) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < CT_COUNT(ending); i++) {
        if (sigismember(&pending, ending[i]) && !is_ignored(ending[i])) {
            return true;
        }
    }
    return false;
}

void ct_signals_hold(ct_context *cx) {
    cx->has_pending_signal = is_one_pending;
    sigemptyset(&held);
    for (size_t i = 0; i < CT_COUNT(ending); i++) {
        sigaddset(&held, ending[i]);
    }
    /* With no handler, POSIX lets SIGCHLD be discarded even while it is blocked. */
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = ignore, .sa_flags = SA_NOCLDSTOP}, NULL);
    sigaddset(&held, SIGCHLD);
    sigprocmask(SIG_BLOCK, &held, NULL);
}

void ct_signals_supervise(ct_context *cx, ct_process *process) {
    int received = 0, number;
    ct_process_start(cx, process);
    while (!process->start_error && sigwait(&held, &number) == 0) {
        if (number == SIGCHLD && ct_process_poll(process)) {
            break;
        }
        if (number != SIGCHLD && !is_ignored(number)) {
            received = number;
            ct_process_signal(process, number);
        }
    }
    if (received) {
        raise(received);
    }
}
