/* Running the preprocessor again after a compile, for what its depfile does not tell. */
#ifndef CT_PLAN_HEADERS_PREPROCESS_AGAIN_H
#define CT_PLAN_HEADERS_PREPROCESS_AGAIN_H

#include "plan/call.h"

/* A compile that has run. */
typedef struct {
    const ct_call *call;
    const ct_added_flags *added;
    const char *bin;
    ct_list env;
    bool succeeded;
    const char *input; /* what it had on standard input, if that was saved */
} ct_compile;

/* Every header that the call's sources read, and each that they miss. */
ct_list ct_listing_headers(ct_context *cx, const ct_compile *compile);
/* The directories that the compiler searches for these very sources and flags. */
ct_list ct_listing_dirs(ct_context *cx, const ct_compile *compile);
/* For one that is about to be failed: make would take its outputs for good ones. */
void ct_compile_remove_outputs(ct_context *cx, const ct_compile *compile);

#endif
