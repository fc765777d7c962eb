#include "unit.h"

#include <errno.h>
#include <sys/wait.h>

#include "base/process.h"

static ct_process shell(const char *script, enum ct_capture capture) {
    ct_process process = {.capture = capture};
    CT_ADD(cx, &process.command, "/bin/sh", "-c", script);
    CT_ADD(cx, &process.env, "PATH=/usr/bin:/bin", "GIVEN=value");
    return process;
}

static const char *failure_of(ct_process process) {
    ASSERT(!ct_process_run(cx, &process));
    return ct_process_failure(cx, &process);
}

TEST(output_is_captured_together_or_apart) {
    const char *script = "echo $GIVEN $HOME; echo error >&2";
    ct_process together = shell(script, CT_CAPTURE_ALL), apart = shell(script, CT_CAPTURE_APART);
    ASSERT(ct_process_run(cx, &together) && ct_process_run(cx, &apart));
    ASSERT_TEXT(together.output, "value\nerror\n");
    ASSERT_TEXT(apart.output, "value\n");
    ASSERT_TEXT(apart.errors, "error\n");
}

TEST(a_failure_says_how_the_process_ended) {
    ASSERT_TEXT(failure_of(shell("exit 3", CT_CAPTURE_ALL)), "it printed no error and exited with 3");
    ASSERT_TEXT(failure_of(shell("kill -9 $$", CT_CAPTURE_ALL)), "it was ended by signal 9");
    ASSERT_TEXT(failure_of(shell("printf '%s\\n' 1 2 3 4 5 6 7; exit 1", CT_CAPTURE_ALL)),
                "| 2\n  | 3\n  | 4\n  | 5\n  | 6\n  | 7");
    ASSERT_HAS(failure_of((ct_process){.command = CT_LIST("./absent")}), "it cannot start");
}

static void start(ct_context *context, void *process) { ct_process_start(context, process); }

TEST(a_running_process_is_reaped_with_its_context) {
    ct_context own = {0};
    ct_process process = shell("exec sleep 100", CT_CAPTURE_NOTHING);
    ASSERT_INT(ct_try(&own, start, &process), CT_OK);
    pid_t pid = *process.pid;
    ASSERT(!ct_process_poll(&process));
    ct_context_destroy(&own);
    ASSERT(waitpid(pid, NULL, WNOHANG) < 0 && errno == ECHILD);
}

TEST(a_signal_reaches_the_process) {
    ct_process process = shell("exec sleep 100", CT_CAPTURE_NOTHING);
    ct_process_start(cx, &process);
    ct_process_signal(&process, SIGTERM);
    ASSERT(!ct_process_wait(cx, &process));
    ASSERT(WIFSIGNALED(process.wait_status) && WTERMSIG(process.wait_status) == SIGTERM);
}

TEST(a_wait_ends_at_the_time_limit) {
    ct_process quick = shell("true", CT_CAPTURE_ALL), slow = shell("exec sleep 100", CT_CAPTURE_ALL);
    quick.time_limit = 50;
    slow.time_limit = 1;
    ASSERT(ct_process_run(cx, &quick));
    ASSERT_FAILS(ct_process_run(cx, &slow), CT_FAILED, "/bin/sh does not answer");
}

TEST(a_wait_ends_when_the_context_is_interrupted) {
    static const volatile sig_atomic_t interrupted = SIGINT;
    ct_process process = shell("exec sleep 100", CT_CAPTURE_ALL);
    cx->interrupted = &interrupted;
    ASSERT_FAILS(ct_process_run(cx, &process), CT_FAILED, "interrupted");
}
