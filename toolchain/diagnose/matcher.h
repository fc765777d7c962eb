/* Tries the patterns of all signs on a line, in one pass over it. */
#ifndef CT_DIAGNOSE_MATCHER_H
#define CT_DIAGNOSE_MATCHER_H

#include "diagnose/sign.h"

/* The signs that one line shows. */
typedef struct {
    ct_sign_set signs;
    size_t offset[CT_SIGN_COUNT]; /* where in the line each starts; meaningless for the others */
} ct_matches;

/* A sign that is already there keeps its offset. */
void ct_matches_add(ct_matches *matches, enum ct_sign sign, size_t offset);

typedef struct ct_matcher ct_matcher;

ct_matcher *ct_matcher_new(ct_context *cx);
/* Replaces `matches` with the signs whose patterns match `line`. */
void ct_matcher_run(ct_matcher *matcher, const char *line, ct_matches *matches);

#endif
