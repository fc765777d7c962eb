/* What `check --json` and `repos --json` print. docs/commands.md describes it. */
#ifndef CT_CLI_JSON_REPORTS_H
#define CT_CLI_JSON_REPORTS_H

#include "check/verdicts.h"
#include "repos/listing/table.h"

const char *ct_check_json(ct_context *cx, const ct_report *report, ct_list notes);
const char *ct_repos_json(ct_context *cx, const ct_repo_table *listing, ct_list faults);

#endif
