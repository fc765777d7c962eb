/* crosstie fetch: fills a bundle with what some targets download, and proves it. */
#ifndef CT_CMD_FETCH_H
#define CT_CMD_FETCH_H

#include "cmd/run.h"

enum ct_status ct_cmd_fetch(ct_context *cx, const ct_request *request, ct_list args);

#endif
