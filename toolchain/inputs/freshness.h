/* Knowing, without starting a compiler, that generating again would change nothing.
 * A package keeps a record of what was asked for, and of every path that was looked at. */
#ifndef CT_INPUTS_FRESHNESS_H
#define CT_INPUTS_FRESHNESS_H

#include "inputs/inputs.h"

/* An id of all that is asked for: the environment, this machine and `arguments`. */
const char *ct_freshness_request(ct_context *cx, ct_list env, ct_list arguments);

typedef struct {
    bool same_request;
    bool holds; /* the request is the same, and so is every path */
    /* The files outside the package that have been written, made or removed since, whatever was asked for. */
    ct_list changed_files;
} ct_freshness;

ct_freshness ct_freshness_check(ct_context *cx, const char *package_dir, const char *request);
void ct_freshness_record(ct_context *cx, const char *package_dir, const char *request, const ct_inputs *inputs);
/* Whether a file outside the package, or a folder under `folders`, has been written since that ct_time_now(). If
 * another program had read it by then, the record has a newer state than that program saw. */
bool ct_freshness_is_in_doubt(const ct_inputs *inputs, const char *package_dir, ct_list folders, int64_t since);

#endif
