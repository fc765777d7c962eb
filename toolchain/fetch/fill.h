/* `crosstie fetch`: fills a bundle with what some targets download, and proves it. */
#ifndef CT_FETCH_FILL_H
#define CT_FETCH_FILL_H

#include "generate/run.h"

void ct_bundle_fill(ct_context *cx, const ct_request *request, const char *dir, ct_bazel_args args);

#endif
