/* Running one action of each group on a stub source, through the real wrapper and with the action's variables. */
#ifndef CT_CHECK_STUB_RUNS_H
#define CT_CHECK_STUB_RUNS_H

#include "check/actions.h"
#include "check/checker.h"

/* `untried` is from ct_check_libraries. */
void ct_check_stub_runs(ct_context *cx, ct_checker *checker, const ct_actions *actions, const ct_map *untried);

#endif
