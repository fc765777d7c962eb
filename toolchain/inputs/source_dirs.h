/* Telling a project's own folders from the other things that lie in a checkout. */
#ifndef CT_INPUTS_SOURCE_DIRS_H
#define CT_INPUTS_SOURCE_DIRS_H

#include "base/list.h"

/* Whether `dir` is the root of a conda or virtual environment. */
bool ct_dir_is_environment(const char *dir);
/* Whether `dir` is that, a hidden folder, Bazel's output or a generated toolchain. */
bool ct_dir_holds_no_source(ct_context *cx, const char *dir);

#endif
