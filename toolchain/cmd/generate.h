/* `crosstie generate`. */
#ifndef CT_CMD_GENERATE_H
#define CT_CMD_GENERATE_H

#include "cmd/run.h"

enum ct_status ct_cmd_generate(ct_context *cx, const ct_request *request, ct_list args);

#endif
