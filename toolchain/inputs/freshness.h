/* Knowing, without starting a compiler, that generating again would change nothing.
 * A package keeps a record of what was asked for, and of every path that was looked at. */
#ifndef CT_INPUTS_FRESHNESS_H
#define CT_INPUTS_FRESHNESS_H

#include "inputs/inputs.h"

/* An id of all that is asked for: the environment, this machine and `arguments`. */
const char *ct_freshness_request(ct_context *cx, ct_list env, ct_list arguments);

bool ct_freshness_holds(ct_context *cx, const char *package_dir, const char *request);
bool ct_freshness_same_request(ct_context *cx, const char *package_dir, const char *request);
/* The files outside the package that have been written, made or removed since the record, whatever was asked for. */
ct_list ct_freshness_changed_files(ct_context *cx, const char *package_dir);
void ct_freshness_record(ct_context *cx, const char *package_dir, const char *request, const ct_inputs *inputs);

#endif
