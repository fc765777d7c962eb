#define _GNU_SOURCE /* NOLINT: for vfork */
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "base/env.h"
#include "base/file.h"
#include "base/quote.h"

enum { OUTPUT_LIMIT = 256 * CT_MIB, LINES_SHOWN = 6 };
enum { SHORTEST_PAUSE_US = 100, LONGEST_PAUSE_US = 20000, LONG_WAIT_US = 10 * 1000000 };

static char *const *as_array(ct_list list) {
    static char *const empty[] = {NULL};
    return list.items ? (char *const *)list.items : empty;
}

static int open_nameless(ct_context *cx, ct_list env) {
    const char *dir = ct_env_temp_dir(env);
    char *path = CT_CONCAT(cx, dir, "/crosstie-XXXXXX");
    int file = mkstemp(path);
    if (file < 0) {
        ct_file_fail(cx, "make a file in", dir);
    }
    unlink(path);
    /* In a program that has closed its standard input it got that number, which the child's own input will take. */
    int moved = fcntl(file, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), cause = errno;
    close(file);
    if (moved < 0) {
        errno = cause;
        ct_file_fail(cx, "make a file in", dir);
    }
    return moved;
}

/* gcc's driver and shell scripts die without ending their children. A process group of their own would reach
 * them all, but would also shield them from Bazel, which kills our group. Only Linux lists children.
 * This allocates nothing, since a clean-up must not fail. */
static void signal_tree(pid_t pid, int signal_number) {
    char path[64], children[4096] = "";
    snprintf(path, sizeof path, "/proc/%ld/task/%ld/children", (long)pid, (long)pid);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        if (read(file, children, sizeof children - 1) < 0) {
            children[0] = '\0';
        }
        close(file);
    }
    kill(pid, signal_number);
    /* Each number ends with a space, so one that the buffer cut short is not taken for another process. */
    char *end = children;
    for (long child; (child = strtol(end, &end, 10)) > 0 && *end == ' ';) {
        signal_tree((pid_t)child, signal_number);
    }
}

void ct_process_signal(const ct_process *process, int signal_number) {
    if (*process->pid) {
        signal_tree(*process->pid, signal_number);
    }
}

static void kill_and_reap(void *data) {
    pid_t *pid = data;
    if (!*pid) {
        return;
    }
    signal_tree(*pid, SIGKILL);
    while (waitpid(*pid, NULL, 0) < 0 && errno == EINTR) {
        continue;
    }
    *pid = 0;
}

#ifdef __linux__
/* posix_spawn spends 128 system calls on keeping the caller's signal handlers from running in the child. */
static bool start_quickly(ct_process *process) {
    if (!process->is_quick || process->input || process->capture != CT_CAPTURE_NOTHING || process->time_limit) {
        return false;
    }
    char *const *command = as_array(process->command), *const *env = as_array(process->env);
    sigset_t none;
    sigemptyset(&none);
    volatile int cause = 0;
    /* NOLINTBEGIN: on Linux the child has a signal mask of its own, and shares our memory */
    pid_t pid = vfork();
    if (pid == 0) {
        sigprocmask(SIG_SETMASK, &none, NULL);
        if (process->dies_with_us) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
        }
        execve(command[0], command, env);
        cause = errno;
        _exit(127);
    }
    /* NOLINTEND */
    process->start_error = pid < 0 ? errno : cause;
    *process->pid = pid < 0 ? 0 : pid;
    if (process->start_error) {
        kill_and_reap(process->pid);
    }
    return true;
}
#else
static bool start_quickly(ct_process *process) {
    (void)process;
    return false;
}
#endif

void ct_process_start(ct_context *cx, ct_process *process) {
    process->pid = CT_NEW(cx, pid_t);
    ct_defer(cx, kill_and_reap, process->pid);
    if (start_quickly(process)) {
        return;
    }
    if (process->capture != CT_CAPTURE_NOTHING) {
        process->output_file = open_nameless(cx, process->env);
        process->errors_file =
            process->capture == CT_CAPTURE_APART ? open_nameless(cx, process->env) : process->output_file;
    }
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    if (process->input || process->capture != CT_CAPTURE_NOTHING) {
        const char *input = process->input ? process->input : "/dev/null";
        posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, input, O_RDONLY, 0);
    }
    if (process->capture != CT_CAPTURE_NOTHING) {
        posix_spawn_file_actions_adddup2(&streams, process->output_file, STDOUT_FILENO);
    }
    if (process->capture == CT_CAPTURE_ALL || process->capture == CT_CAPTURE_APART) {
        posix_spawn_file_actions_adddup2(&streams, process->errors_file, STDERR_FILENO);
    }
    /* The wrapper holds signals back while it has files to remove; its children must not. */
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setpgroup(&attributes, cx->probe_group);
    bool joins_group = cx->probe_group && process->time_limit;
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | (joins_group ? POSIX_SPAWN_SETPGROUP : 0));
    process->start_error = posix_spawn(process->pid, process->command.items[0], &streams, &attributes,
                                       as_array(process->command), as_array(process->env));
    if (process->start_error) {
        *process->pid = 0;
    }
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
}

static bool reap(ct_process *process, int options) {
    if (!*process->pid) {
        return true;
    }
    pid_t reaped = waitpid(*process->pid, &process->wait_status, options);
    if (reaped == 0 || (reaped < 0 && errno == EINTR)) {
        return false;
    }
    if (reaped < 0) {
        process->start_error = errno;
    }
    *process->pid = 0;
    return true;
}

bool ct_process_poll(ct_process *process) { return reap(process, WNOHANG); }

/* POSIX has no wait with a time limit that leaves signals alone. The pauses grow with the time already spent, so
 * they add about a thirtieth to it. */
static void wait_in_pauses(ct_context *cx, ct_process *process) {
    bool has_to_tell = process->time_limit && cx->on_long_wait;
    for (uint64_t waited_us = 0; !ct_process_poll(process);) {
        if (ct_is_interrupted(cx)) {
            return;
        }
        if (has_to_tell && waited_us >= LONG_WAIT_US) {
            cx->on_long_wait(cx, ct_quote_command(cx, process->command), process->time_limit);
            has_to_tell = false;
        }
        if (process->time_limit && waited_us / 1000000 >= process->time_limit) {
            ct_fail(cx, CT_FAILED,
                    "%s does not answer\n  it was stopped after %u seconds\n"
                    "  see what this command waits for, such as a licence server: %s",
                    process->command.items[0], process->time_limit, ct_quote_command(cx, process->command));
        }
        uint64_t pause_us = SHORTEST_PAUSE_US + waited_us / 32;
        if (pause_us > LONGEST_PAUSE_US) {
            pause_us = LONGEST_PAUSE_US;
        }
        nanosleep(&(struct timespec){.tv_nsec = (long)pause_us * 1000}, NULL);
        waited_us += pause_us;
    }
}

bool ct_process_wait(ct_context *cx, ct_process *process) {
    if (process->time_limit || cx->interrupted || cx->has_pending_signal) {
        wait_in_pauses(cx, process);
    } else {
        while (!reap(process, 0)) {
            continue;
        }
    }
    /* A terminal's Ctrl-C ends the process too, which must not pass for its answer. */
    ct_fail_if_interrupted(cx);
    return !process->start_error && process->wait_status == 0;
}

static const char *take_text(ct_context *cx, const ct_process *process, int file) {
    ct_buffer text;
    bool whole = lseek(file, 0, SEEK_SET) == 0 && ct_file_read_open(cx, file, OUTPUT_LIMIT, &text);
    int cause = errno;
    close(file);
    if (!whole) {
        ct_fail(cx, CT_FAILED, "cannot read what %s printed\n  %s\n  run it by hand to see", process->command.items[0],
                strerror(cause));
    }
    return ct_buffer_text(text);
}

bool ct_process_finish(ct_context *cx, ct_process *process) {
    bool succeeded = ct_process_wait(cx, process);
    process->output = process->capture == CT_CAPTURE_NOTHING ? "" : take_text(cx, process, process->output_file);
    process->errors =
        process->capture == CT_CAPTURE_APART ? take_text(cx, process, process->errors_file) : process->output;
    return succeeded;
}

bool ct_process_run(ct_context *cx, ct_process *process) {
    ct_process_start(cx, process);
    return ct_process_finish(cx, process);
}

const char *ct_process_failure(ct_context *cx, const ct_process *process) {
    if (process->start_error) {
        return ct_format(cx, "it cannot start: %s", strerror(process->start_error));
    }
    if (WIFSIGNALED(process->wait_status)) {
        return ct_format(cx, "it was ended by signal %d", WTERMSIG(process->wait_status));
    }
    ct_list lines = ct_list_split(cx, process->errors, "\r\n");
    if (!lines.count) {
        return ct_format(cx, "it printed no error and exited with %d", WEXITSTATUS(process->wait_status));
    }
    size_t first = lines.count > LINES_SHOWN ? lines.count - LINES_SHOWN : 0;
    return CT_CONCAT(cx, "| ", ct_list_join(cx, ct_list_slice(cx, lines, first, lines.count), "\n  | "));
}

int ct_process_exec(const char *path, ct_list command, ct_list env) {
    execve(path, as_array(command), as_array(env));
    return errno;
}
