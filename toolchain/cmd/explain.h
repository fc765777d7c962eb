/* `crosstie explain`: the plan for one call, from the toolchain as it was last generated. */
#ifndef CT_CMD_EXPLAIN_H
#define CT_CMD_EXPLAIN_H

#include "cmd/run.h"

enum ct_status ct_cmd_explain(ct_context *cx, const ct_request *request, ct_list args);

#endif
