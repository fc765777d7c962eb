/* `crosstie repos`. */
#ifndef CT_CMD_REPOS_H
#define CT_CMD_REPOS_H

#include "cmd/run.h"

enum ct_status ct_cmd_repos(ct_context *cx, const ct_request *request, ct_list args);

#endif
