/* Why Bazel could not get a repository: the failures of offline builds, and of those behind a proxy. */
#ifndef CT_DIAGNOSE_FETCH_CAUSES_H
#define CT_DIAGNOSE_FETCH_CAUSES_H

#include "diagnose/rule.h"

extern const ct_rule ct_fetch_rules[];
extern const size_t ct_fetch_rule_count;

#endif
