/* What the trials found. Groups that fail with the same error make one finding. */
#ifndef CT_CHECK_FINDINGS_H
#define CT_CHECK_FINDINGS_H

#include "base/process.h"
#include "check/actions.h"
#include "check/checker.h"

typedef struct {
    struct {
        struct ct_finding **items;
        size_t count, capacity;
    } all;
    ct_map by_key;
    size_t groups_passed, actions_passed[CT_STUB_LINK + 1];
    size_t actions_unproven; /* they failed, and the stub is to blame */
} ct_findings;

void ct_findings_add_pass(ct_findings *findings, const ct_action_group *group);
void ct_findings_add_failure(ct_context *cx, ct_findings *findings, const ct_action_group *group,
                             const ct_process *failed);
void ct_findings_add_undeclared(ct_context *cx, ct_findings *findings, const ct_action_group *group, const char *path);
void ct_findings_add_unloadable(ct_context *cx, ct_findings *findings, const ct_action_group *group,
                                const char *complaint);

void ct_findings_report(ct_context *cx, const ct_findings *findings, ct_checker *checker, const ct_actions *actions);

#endif
