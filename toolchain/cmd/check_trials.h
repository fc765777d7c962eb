/* Running one action of each group on a stub source, through the real wrapper and with the action's variables. */
#ifndef CT_CMD_CHECK_TRIALS_H
#define CT_CMD_CHECK_TRIALS_H

#include "cmd/checker.h"
#include "cmd/survey.h"

/* `untried` is from ct_check_libraries. */
void ct_check_trials(ct_context *cx, ct_checker *checker, const ct_survey *survey, const ct_map *untried);

#endif
