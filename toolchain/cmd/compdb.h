/* crosstie compdb: compile_commands.json for the targets. */
#ifndef CT_CMD_COMPDB_H
#define CT_CMD_COMPDB_H

#include "cmd/run.h"

enum ct_status ct_cmd_compdb(ct_context *cx, const ct_request *request, ct_list args);

#endif
