/* crosstie wrap: a tools/bazel by which plain `bazel` has the toolchain. */
#ifndef CT_CMD_WRAP_H
#define CT_CMD_WRAP_H

#include "cmd/run.h"

enum ct_status ct_cmd_wrap(ct_context *cx, const ct_request *request, ct_list args);

#endif
