/* The causes of a failed build, and the rules that lead to them from the signs in its log. */
#ifndef CT_DIAGNOSE_CAUSES_H
#define CT_DIAGNOSE_CAUSES_H

#include "diagnose/sign.h"

/* From least to most certain. */
enum ct_certainty {
    CT_POSSIBLE, /* "to rule out": only a hint, since an ordinary mistake leaves the same log */
    CT_LIKELY,   /* "likely cause" */
    CT_CERTAIN,  /* "cause" */
};

typedef struct {
    const char *summary;            /* what went wrong */
    const char *reason;             /* how Bazel lets that happen */
    const char *cure;               /* for a build made without crosstie */
    const char *cure_with_crosstie; /* NULL if a build made with crosstie cannot have this cause */
} ct_cause;

typedef struct {
    const ct_cause *cause; /* NULL when crosstie's own message in the log gives it */
    enum ct_certainty certainty;
    ct_sign_list in_action; /* one failed action shows all of these, */
    ct_sign_list in_log;    /* the log up to that action's end shows all of these, */
    ct_sign_list unless;    /* and the action shows none of these */
} ct_rule;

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
