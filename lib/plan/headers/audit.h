/* After a compile: reject any header of a hidden family, and leave real paths in the depfile. */
#ifndef CT_PLAN_HEADERS_AUDIT_H
#define CT_PLAN_HEADERS_AUDIT_H

#include "plan/call.h"
#include "plan/headers/include_dirs.h"

typedef struct ct_audit {
    /* What was planned. */
    ct_call call;
    ct_include_dirs dirs;
    ct_added_flags added;
    const char *module_map;

    const ct_plan *plan;
    const char *depfile;
    bool depfile_is_complete; /* it lists every header of every source */
} ct_audit;

/* Attaches the audit to the plan. Returns the flags that the compile needs for it. */
ct_list ct_audit_prepare(ct_context *cx, ct_plan *plan, ct_audit *audit);
void ct_audit_run(ct_context *cx, ct_audit *audit, bool succeeded);

#endif
