/* The command for ar. Bazel puts all its arguments in a response file, and gcc-ar cannot find its operation there. */
#ifndef CT_PLAN_LINK_ARCHIVER_H
#define CT_PLAN_LINK_ARCHIVER_H

#include "plan/plan.h"

/* For a toolchain that has an ar. */
ct_list ct_archiver_command(ct_context *cx, ct_plan *plan, ct_list args);

#endif
