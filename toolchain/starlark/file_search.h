/* Finding the files under a folder that may hold Starlark. */
#ifndef CT_STARLARK_FILE_SEARCH_H
#define CT_STARLARK_FILE_SEARCH_H

#include "inputs/inputs.h"

/* Whether a file of this name may hold Starlark. Templates count: repository rules make BUILD files from them. */
bool ct_may_be_starlark(const char *name);
/* It passes over hidden folders, those in .bazelignore, Bazel's output, generated toolchains, installed environments,
 * and symlinks out of `dir` to what is no package. */
ct_list ct_starlark_files(ct_context *cx, ct_inputs *inputs, const char *dir);
/* NULL if it cannot be read, or has more than 16 MiB. */
const char *ct_starlark_file_text(ct_context *cx, ct_inputs *inputs, const char *path);

#endif
