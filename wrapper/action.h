/* What the two executables that run inside actions have in common. */
#ifndef CT_WRAPPER_ACTION_H
#define CT_WRAPPER_ACTION_H

#include "plan/dispatch.h"

typedef struct {
    ct_list args, env; /* the arguments without the program's name */
    const char *argv0;
    int wait_status; /* how to end, if the work returns */
} ct_action;

/* Runs `work` on a ct_action, reports a failure, cleans up, and ends as wait_status says. */
int ct_action_main(char **argv, void (*work)(ct_context *, void *));
/* Plans the call, and prints the plan under CROSSTIE_DEBUG. */
ct_plan *ct_action_plan(ct_context *cx, const ct_action *action, ct_entry entry);
_Noreturn void ct_action_exec(ct_context *cx, const char *program, ct_list command, ct_list env);
_Noreturn void ct_action_fail_to_start(ct_context *cx, const char *program, int cause);

#endif
