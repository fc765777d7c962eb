/* The condition of an rc file's try-import-if-bazel-version, such as ">=9.0.0" or "~8.7". */
#ifndef CT_BAZEL_CONDITION_H
#define CT_BAZEL_CONDITION_H

#include <stdbool.h>

/* `label` is what `bazel --version` prints after its first word. As in Bazel, one that is no semantic version, such
 * as conda-forge's "9.0.0- (@non-git)", meets no condition. */
bool ct_bazel_label_meets(const char *label, const char *condition);

#endif
