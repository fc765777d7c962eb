/* The causes of a failed build, and the rules that lead to them from the signs in its log. */
#ifndef CT_DIAGNOSE_CAUSES_H
#define CT_DIAGNOSE_CAUSES_H

#include "diagnose/rule.h"

/* The first rule that fits, or NULL. */
const ct_rule *ct_causes_match(ct_sign_set in_action, ct_sign_set in_log);

/* A cause that is not the toolchain's. An error in a source or a failed test is none: a wrong flag gives those too. */
typedef struct {
    enum ct_sign sign;
    const char *summary;
} ct_other_cause;

/* NULL if the action shows none. */
const ct_other_cause *ct_causes_match_other(ct_sign_set in_action);

#endif
