/* crosstie's own options. Those that stand for a key of crosstie.yaml come from settings/keys.def. */
#ifndef CT_CMD_OPTIONS_H
#define CT_CMD_OPTIONS_H

#include "settings/settings.h"

typedef struct {
    ct_settings_options settings;
    const char *out, *bazel;
    const char *flavor; /* "conda-forge" adds that toolchain's labels */
    bool is_repository; /* `out` is the root of a Bazel repository */
    bool json;          /* the report is to be JSON */
    ct_list repeated;   /* the options that the package's bin/bazel gives again */
} ct_cli_options;

/* Adds the options at the start of `args`, and returns the rest. */
ct_list ct_cli_parse(ct_context *cx, ct_inputs *inputs, ct_cli_options *options, ct_list args);
/* Fails if one of ours is among the flags that `command` would give Bazel. */
void ct_cli_refuse_among(ct_context *cx, ct_list flags, const char *command);
/* That error, or NULL. */
const char *ct_cli_misplaced(ct_context *cx, ct_list flags, const char *command);
void ct_cli_print_options(ct_context *cx);

#endif
