/* Reads a whole log: splits it into the output of single actions, and tries the rules on each that failed. */
#ifndef CT_DIAGNOSE_LOG_SCAN_H
#define CT_DIAGNOSE_LOG_SCAN_H

#include "diagnose/causes.h"
#include "diagnose/evidence.h"
#include "diagnose/log.h"

/* A message from crosstie in the log: the thing, its cause and the cure, a line each. */
enum { CT_MESSAGE_THING, CT_MESSAGE_CAUSE, CT_MESSAGE_CURE, CT_MESSAGE_LINES };

/* A rule that fits one failed action. */
typedef struct {
    const ct_rule *rule; /* NULL if none does */
    bool built_with_crosstie;
    ct_evidence evidence;
    ct_excerpt message[CT_MESSAGE_LINES]; /* empty where the action has no such line */
} ct_finding;

typedef struct {
    ct_finding finding;                /* the first of the most certain */
    ct_evidence first_error;           /* empty if the log shows none */
    const ct_other_cause *other_cause; /* of the first error; NULL unless the log shows one */
    bool is_from_bazel;
    bool succeeded; /* the last build passed, and no test failed after it */
} ct_diagnosis;

ct_diagnosis ct_scan_log(ct_context *cx, ct_log *log);

#endif
