#include "console/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/quote.h"

static const int signal_numbers[] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t caught;

static void remember(int signal_number) { caught = signal_number; }

static void replace_handlers(void (*from)(int), void (*to)(int)) {
    for (size_t i = 0; i < CT_COUNT(signal_numbers); i++) {
        struct sigaction action;
        if (sigaction(signal_numbers[i], NULL, &action) == 0 && action.sa_handler == from) {
            action.sa_handler = to;
            action.sa_flags = 0;
            sigaction(signal_numbers[i], &action, NULL);
        }
    }
}

static void say_what_we_wait_for(ct_context *cx, const char *command, unsigned time_limit) {
    fprintf(stderr, "crosstie: waiting up to %u seconds for %.300s\n", time_limit, ct_quote_terminal(cx, command));
}

/* No handler sees SIGKILL. So probes join the process group of a child that does nothing but wait for a pipe to close,
 * which it does however we end, and then kills its group. */
static struct {
    pid_t pid;
    int pipe;
} guard;

static void start_guard(void) {
    int ends[2];
    if (guard.pid || pipe(ends) != 0) {
        return;
    }
    pid_t pid = fork();
    if (pid == 0) {
        char byte;
        close(ends[1]);
        if (setpgid(0, 0) == 0) {
            while (read(ends[0], &byte, 1) < 0 && errno == EINTR) {
                continue;
            }
            kill(0, SIGKILL);
        }
        _exit(0);
    }
    close(ends[0]);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    if (pid > 0 && setpgid(pid, pid) == 0) {
        guard.pid = pid;
        guard.pipe = ends[1];
    }
}

/* After an orderly end, the only members left are servers that a launcher started on purpose. */
static void stop_guard(void) {
    if (!guard.pid) {
        return;
    }
    kill(caught ? -guard.pid : guard.pid, SIGKILL);
    while (waitpid(guard.pid, NULL, 0) < 0 && errno == EINTR) {
        continue;
    }
    close(guard.pipe);
    guard.pid = 0;
}

void ct_interrupt_catch(ct_context *cx) {
    start_guard();
    cx->probe_group = guard.pid;
    cx->on_long_wait = say_what_we_wait_for;
    cx->interrupted = &caught;
    replace_handlers(SIG_DFL, remember);
}

void ct_interrupt_release(void) {
    stop_guard();
    replace_handlers(remember, SIG_DFL);
    if (caught) {
        raise(caught);
    }
}
