/* What `check --json` and `repos --json` print. docs/json.md describes it. */
#ifndef CT_CMD_JSON_REPORTS_H
#define CT_CMD_JSON_REPORTS_H

#include "cmd/check_report.h"
#include "repos/listing.h"

const char *ct_check_json(ct_context *cx, const ct_report *report, ct_list notes);
const char *ct_repos_json(ct_context *cx, const ct_repository_listing *listing, ct_list faults);

#endif
