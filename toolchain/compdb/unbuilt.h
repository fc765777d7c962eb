/* The generated headers and sources that an editor will miss until Bazel has built them. */
#ifndef CT_COMPDB_UNBUILT_H
#define CT_COMPDB_UNBUILT_H

#include <stdio.h>

#include "base/map.h"
#include "compdb/lasting_paths.h"

/* Their paths, as a regular expression that means the same to Bazel and to POSIX. What `strip_include_prefix` links
 * to is a header under any name. */
#define CT_GENERATED_CODE                                                                                              \
    ".*([.](h|hh|hpp|hxx|h[+][+]|H|inc|inl|ipp|tcc|def|cuh|c|cc|cpp|cxx|C|cu)|/_virtual_includes/.*)"

/* From aquery's answer about the actions with such outputs: the missing ones in `output_dirs`, sorted, each as
 * "PATH, from LABEL". */
ct_list ct_unbuilt_files(ct_context *cx, FILE *answer, const ct_build_dirs *dirs, const ct_map *output_dirs);

#endif
