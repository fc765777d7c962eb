/* Which of Bazel's flags a build would have, and where each is written. */
#ifndef CT_BAZEL_FLAGS_IN_FORCE_H
#define CT_BAZEL_FLAGS_IN_FORCE_H

#include "bazel/rc_reader.h"
#include "bazel/version.h"

/* Some of a build's flags: a line of an rc file or the command line, or its part up to or after a --config. */
typedef struct {
    ct_list args;
    const char *place; /* like ".bazelrc:12 (build:cuda)" */
    bool is_command_line;
} ct_flag_source;

typedef struct {
    ct_flag_source *items;
    size_t count, capacity;
} ct_flag_sources;

/* The lines that apply to `command`, and `flags`, in Bazel's order: a general command's lines come before a special
 * one's, and a config's stand where it is named. Every command has the lines of `build`. */
ct_flag_sources ct_flags_in_force(ct_context *cx, const ct_rc *rc, const char *workspace_root, const char *os,
                                  const char *command, ct_list flags);
ct_flag_sources ct_flags_of_rc_files(ct_context *cx, ct_flag_sources sources);

typedef struct {
    const char *text; /* --NAME=VALUE, or --NAME */
    const char *place;
} ct_found_flag;

typedef struct {
    ct_found_flag *items;
    size_t count, capacity;
} ct_found_flags;

ct_found_flags ct_flags_find(ct_context *cx, ct_flag_sources sources, ct_list names);

/* The labels of the Starlark flags that are set, by their own names or by a --flag_alias. One that is given a value
 * ends in =. */
ct_list ct_flags_starlark_labels(ct_context *cx, ct_flag_sources sources);

/* The flags of a build that bear on its repositories, each as one argument. */
ct_list ct_flags_for_repositories(ct_context *cx, ct_flag_sources sources);
/* Repository flags for `query` and `mod`, which refuse --action_env though up to Bazel 8 it reaches repository rules.
 */
ct_list ct_flags_for_query(ct_context *cx, ct_list flags, ct_bazel_version bazel);
/* `env` as repository rules get it under those flags. */
ct_list ct_flags_repository_env(ct_context *cx, ct_list env, ct_list flags);
/* The flags that --announce_rc shows in Bazel's log. They include those of rc files that only a script around Bazel
 * names. */
ct_list ct_flags_announced(ct_context *cx, const char *log);

/* The variables that --action_env and --repo_env among `args` set, as changes to `caller_env`. */
ct_list ct_flags_env(ct_context *cx, const ct_rc *rc, ct_list args, ct_list caller_env);
/* BAZEL_CXXOPTS and its kin, by which rc files give the stock toolchain flags. None if they choose a compiler too: we
 * displace that, and the flags may not suit ours. */
ct_list ct_flags_stock_options(ct_context *cx, ct_flag_sources sources);
/* The variables that stand for what a displaced toolchain would have read about the machine to build for: the oldest
 * macOS, and AMD's GPUs. */
ct_list ct_flags_machine_options(ct_context *cx, ct_flag_sources sources);

#endif
