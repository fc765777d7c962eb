/* `crosstie check`. */
#ifndef CT_CMD_CHECK_H
#define CT_CMD_CHECK_H

#include "cmd/run.h"

enum ct_status ct_cmd_check(ct_context *cx, const ct_request *request, ct_list args);

#endif
