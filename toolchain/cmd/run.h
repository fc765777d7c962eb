/* One run of a command. Only cmd/ sees this whole: each layer below takes the values that it needs. */
#ifndef CT_CMD_RUN_H
#define CT_CMD_RUN_H

#include "bazel/argv.h"
#include "bazel/flags_in_force.h"
#include "bazel/rc_reader.h"
#include "cmd/options.h"
#include "inputs/which.h"

/* What every command starts with. */
typedef struct {
    ct_invocation invocation;
    ct_cli_options options;
    ct_inputs *inputs;
    bool is_called_back; /* by the tools/bazel of a Bazel that crosstie has started */
} ct_request;

/* What the repositories are served for. */
enum ct_repositories_mode {
    CT_REPOS_BUILD,
    CT_REPOS_FETCH,  /* downloads stay on: there is no bundle, and no `absent: auto` */
    CT_REPOS_SURVEY, /* a fault is reported, and ends nothing */
};

/* A request, with what it means in this workspace. */
typedef struct {
    const ct_request *request;
    ct_workspace workspace;
    ct_list bazel_args; /* these two are empty for a command that takes none of Bazel's */
    ct_rc rc;
    ct_settings settings;
    ct_lookup lookup;
    enum ct_repositories_mode repositories_mode;
} ct_run;

ct_workspace ct_request_workspace(ct_context *cx, const ct_request *request);
ct_run ct_run_prepare(ct_context *cx, const ct_request *request);
/* The same for Bazel's command line `args`, whose flags may set variables. */
ct_run ct_run_prepare_for_bazel(ct_context *cx, const ct_request *request, ct_list args);
/* That, as for a `bazel build` with those startup options and flags. */
ct_run ct_run_prepare_for_build(ct_context *cx, const ct_request *request, ct_bazel_args args);
/* The rc files that Bazel reads under those startup options. */
ct_rc ct_run_read_rc(ct_context *cx, const ct_run *run, ct_list startup);
/* The command that gives Bazel `args`, with our toolchain selected. */
ct_list ct_run_bazel_command(ct_context *cx, const ct_run *run, ct_list args);
/* crosstie itself, with this run's options. */
ct_list ct_run_own_command(ct_context *cx, const ct_run *run);
/* Bazel's command, such as "build", or `otherwise` if the run has none. */
const char *ct_run_command(const ct_run *run, const char *otherwise);
/* The flags that Bazel will have. A command that is not Bazel's knows only the usual rc files. */
ct_flag_sources ct_run_bazel_flags(ct_context *cx, const ct_run *run);
/* The same, with the rc lines for `command` in place of those for the run's own. */
ct_flag_sources ct_run_flags_for(ct_context *cx, const ct_run *run, const char *command);

#endif
