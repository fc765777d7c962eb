/* Bazel's command line: startup options, a command, then flags and targets. */
#ifndef CT_BAZEL_ARGV_H
#define CT_BAZEL_ARGV_H

#include "inputs/inputs.h"

/* The index of the command; args.count if there is none. */
size_t ct_bazel_command_index(ct_list args);
ct_list ct_bazel_startup_options(ct_context *cx, ct_list args);
/* The values of --NAME=VALUE and --NAME VALUE, up to a `--`. */
ct_list ct_bazel_flag_values(ct_context *cx, ct_list args, const char *name);

/* The path that a flag's value stands for. Bazel expands `~/` itself. */
const char *ct_bazel_flag_path(ct_context *cx, const char *workspace_root, ct_list env, const char *value);

/* The folder in a value of --override_repository or --override_module, or NULL if that takes an override back. Unlike
 * other flags' paths, a relative one starts at the current folder. */
const char *ct_bazel_override_dir(ct_context *cx, ct_inputs *inputs, const char *workspace_root, ct_list env,
                                  const char *value);

/* A command line that someone pasted, with or without its command. */
typedef struct {
    ct_list startup, flags, targets;
} ct_bazel_args;

ct_bazel_args ct_bazel_args_sort(ct_context *cx, ct_list args);

#endif
