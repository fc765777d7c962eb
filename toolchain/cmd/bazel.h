/* `crosstie bazel`: brings the toolchain up to date, and then execs Bazel. */
#ifndef CT_CMD_BAZEL_H
#define CT_CMD_BAZEL_H

#include "cmd/run.h"

enum ct_status ct_cmd_bazel(ct_context *cx, const ct_request *request, ct_list args);

#endif
