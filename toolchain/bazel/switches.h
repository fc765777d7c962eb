/* Bazel's flags that are on or off. The last mention of one decides. */
#ifndef CT_BAZEL_SWITCHES_H
#define CT_BAZEL_SWITCHES_H

#include "bazel/version.h"

/* `names` are the spellings of one flag, without their dashes. */
bool ct_switch_is_on(ct_list flags, ct_list names, bool by_default);
bool ct_modules_are_on(ct_bazel_version bazel, ct_list flags, bool by_default);

#endif
