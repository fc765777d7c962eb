/* gcc runs each of its programs through this, so that cc1 searches our directories and no others. */
#ifndef CT_WRAPPER_CC1_FILTER_H
#define CT_WRAPPER_CC1_FILTER_H

#include "action.h"

/* `cc1-filter FLAGS-FILE PROGRAM ARGS...`, as gcc's -wrapper calls it. */
_Noreturn void ct_cc1_filter(ct_context *cx, const ct_action *action);

#endif
