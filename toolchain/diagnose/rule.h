/* A rule leads from the signs in a log to a cause. */
#ifndef CT_DIAGNOSE_RULE_H
#define CT_DIAGNOSE_RULE_H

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
    const char *cure_with_crosstie; /* NULL if an action of crosstie's wrappers cannot have this cause */
} ct_cause;

typedef struct {
    const ct_cause *cause; /* NULL when crosstie's own message in the log gives it */
    enum ct_certainty certainty;
    ct_sign_list in_action; /* one failed action shows all of these, */
    ct_sign_list in_log;    /* the log up to that action's end shows all of these, */
    ct_sign_list unless;    /* and the action shows none of these */
} ct_rule;

#endif
