/* `crosstie rc-words BAZEL ARGS...`, which only the EasyBuild hook runs, so that it needs no rc parser of its own.
 * Prints each word of the rc files that Bazel would read, with a NUL after it. */
#ifndef CT_CMD_RC_WORDS_H
#define CT_CMD_RC_WORDS_H

#include "cmd/run.h"

enum ct_status ct_cmd_rc_words(ct_context *cx, const ct_request *request, ct_list args);

#endif
