/* Stands for the site's compilers and binary tools. The name that it is called by says which. */
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include "action.h"
#include "base/file.h"
#include "base/path.h"
#include "cc1_filter.h"
#include "model/names.h"
#include "signals.h"
#include "symbols.h"

enum { SIGNAL_CHECK_MS = 100 };

/* A depfile that an earlier run left must not pass for this one's. A compiler writes through a symlink. */
static void discard_depfile(ct_context *cx, const char *path) {
    if (ct_path_link(cx, path)) {
        ct_file_put(cx, path, "");
    } else {
        unlink(path);
    }
}

/* Signals are held back, so a read that waits would outlast them. */
static void save_input(ct_context *cx, const char *path) {
    char piece[64 * 1024];
    ct_file_put(cx, path, "");
    for (ssize_t length = 1; length;) {
        ct_fail_if_interrupted(cx);
        if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, SIGNAL_CHECK_MS) == 0) {
            continue;
        }
        if ((length = read(STDIN_FILENO, piece, sizeof piece)) < 0) {
            ct_file_fail(cx, "read", "standard input");
        }
        ct_file_write(cx, path, piece, (size_t)length, O_APPEND, 0666);
    }
}

static void run(ct_context *cx, void *data) {
    ct_action *action = data;
    if (ct_has_suffix(action->argv0, "/" CT_CC1_FILTER)) {
        ct_cc1_filter(cx, action);
    }
    ct_entry entry = ct_entry_load(cx, action->argv0, action->env);
    if (ct_equal(entry.name, CT_VALIDATE_STATIC_LIBRARY)) {
        ct_validate_static_library(cx, action, entry);
        return;
    }
    ct_signals_hold(cx);
    ct_plan *plan = ct_action_plan(cx, action, entry);
    if (!ct_plan_needs_finishing(plan)) {
        ct_action_exec(cx, plan->program, plan->command, plan->env);
    }

    if (plan->depfile) {
        discard_depfile(cx, plan->depfile);
    }
    if (plan->input) {
        save_input(cx, plan->input);
    }
    ct_process process = {.command = plan->command, .env = plan->env, .is_quick = true, .input = plan->input};
    ct_signals_supervise(cx, &process);
    if (process.start_error) {
        ct_action_fail_to_start(cx, plan->program, process.start_error);
    }
    action->wait_status = process.wait_status;
    if (!WIFSIGNALED(process.wait_status)) {
        ct_plan_finish(cx, plan, process.wait_status == 0);
    }
}

int main(int argc, char **argv) {
    (void)argc;
    return ct_action_main(argv, run);
}
