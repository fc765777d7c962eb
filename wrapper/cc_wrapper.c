/* Stands for the site's compilers and binary tools. The name that it is called by says which. */
#include <sys/wait.h>
#include <unistd.h>

#include "action.h"
#include "cc1_filter.h"
#include "model/names.h"
#include "signals.h"
#include "symbols.h"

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
    ct_signals_hold();
    ct_plan *plan = ct_action_plan(cx, action, entry);
    if (!ct_plan_needs_finishing(plan)) {
        ct_action_exec(cx, plan->program, plan->command, plan->env);
    }

    /* A depfile left by an earlier run must not pass for this one's. */
    if (plan->depfile) {
        unlink(plan->depfile);
    }
    ct_process process = {.command = plan->command, .env = plan->env};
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
