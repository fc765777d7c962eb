/* Runs, in its own place, the configured interpreter, with what it needs from the site's environment. */
#include "action.h"

static void run(ct_context *cx, void *data) {
    const ct_action *action = data;
    const ct_plan *plan = ct_action_plan(cx, action, ct_entry_load(cx, action->argv0, action->env));
    ct_action_exec(cx, plan->program, plan->command, plan->env);
}

int main(int argc, char **argv) {
    (void)argc;
    return ct_action_main(argv, run);
}
