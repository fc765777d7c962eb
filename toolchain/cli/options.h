/* crosstie's own options. Those that stand for a key of crosstie.yaml come from settings/keys.def. */
#ifndef CT_CLI_OPTIONS_H
#define CT_CLI_OPTIONS_H

#include "generate/run.h"

/* Adds the options at the start of `args`, and returns the rest. */
ct_list ct_cli_parse(ct_context *cx, ct_inputs *inputs, ct_run_options *options, ct_list args);
/* Fails if one of ours is among the flags that `command` would give Bazel. */
void ct_cli_refuse_among(ct_context *cx, ct_list flags, const char *command);
/* The error for one of our options among Bazel's flags, or NULL. */
const char *ct_cli_misplaced(ct_context *cx, ct_list flags, const char *command);
void ct_cli_print_options(ct_context *cx);

#endif
