/* `crosstie diagnose`: why a Bazel build failed, from its log.
 *
 * log.h gives clean lines, line.h finds the signs in each, log_scan.h groups them by action, causes.h turns an action's
 * signs into a cause, and this module prints it. */
#ifndef CT_DIAGNOSE_DIAGNOSE_H
#define CT_DIAGNOSE_DIAGNOSE_H

#include "base/list.h"

/* Prints the cause, its evidence and its cure on standard output. `path` is "-" for standard input.
 * Returns CT_FAILED when it names no cause, and fails for a file that is empty, binary or unreadable. */
enum ct_status ct_diagnose(ct_context *cx, ct_list env, const char *path);
enum ct_status ct_diagnose_as_json(ct_context *cx, const char *path);

#endif
