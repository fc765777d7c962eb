/* `crosstie compdb`: asks Bazel for the targets' compiles, and replaces compile_commands.json if they differ. */
#ifndef CT_COMPDB_UPDATE_H
#define CT_COMPDB_UPDATE_H

#include "generate/run.h"

void ct_compdb_update(ct_context *cx, const ct_run *run, ct_bazel_args args);

#endif
