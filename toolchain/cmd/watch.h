/* Bringing the site's keys up to date for one run. */
#ifndef CT_CMD_WATCH_H
#define CT_CMD_WATCH_H

#include "cmd/run.h"
#include "watch/site_keys.h"

ct_site_keys ct_run_site_keys(ct_context *cx, const ct_run *run, const ct_groups *groups, ct_list *notes);
/* Whether the published generation's keys still hold. If not, this says why on standard error. */
bool ct_run_keys_hold(ct_context *cx, const ct_run *run);

#endif
