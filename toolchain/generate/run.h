/* One run of a command. The folders that this one uses take only the values that they need. */
#ifndef CT_GENERATE_RUN_H
#define CT_GENERATE_RUN_H

#include "bazel/argv.h"
#include "bazel/client.h"
#include "bazel/flags_in_force.h"
#include "bazel/own_server.h"
#include "bazel/rc_reader.h"
#include "inputs/which.h"
#include "repos/graph/graph.h"
#include "settings/settings.h"
#include "watch/site_keys.h"

/* crosstie's own options. */
typedef struct {
    ct_settings_options settings;
    const char *out, *bazel;
    const char *flavor; /* "conda-forge" adds that toolchain's labels */
    bool is_repository; /* `out` is the root of a Bazel repository */

    bool json;        /* the report is to be JSON */
    ct_list repeated; /* the options that the package's bin/bazel gives again */
} ct_run_options;

/* What every command starts with. */
typedef struct {
    ct_invocation invocation;
    ct_run_options options;
    ct_inputs *inputs;
    bool is_under_bazel; /* a Bazel that crosstie has started is waiting for this process */
    bool is_called_back; /* by the tools/bazel of a Bazel that crosstie has started */
} ct_request;

/* What the repositories are served for. */
enum ct_purpose {
    CT_FOR_BUILD,
    CT_FOR_FETCH,   /* the configured bundle and `absent: auto` are left out, so downloads stay on */
    CT_FOR_LISTING, /* a fault is reported, and ends nothing */
};

/* A request, with what it means in this workspace. */
typedef struct {
    const ct_request *request;
    ct_workspace workspace;
    ct_list bazel_args; /* these two are empty for a command that takes none of Bazel's */
    ct_rc rc;
    ct_settings settings;
    ct_list flag_variables; /* those of the settings' variables that Bazel's flags set */
    ct_lookup lookup;
    enum ct_purpose purpose;

    /* Optional: the server that all questions go to, and who hears of the whole graph of modules there. */
    ct_own_server *server;
    void (*on_module_graph)(ct_context *, void *listener, const ct_bazel_client *);
    void *listener;
    /* Optional, for a fetch that tries what it has saved: that bundle, and what Bazel said with downloads on. */
    const char *fetched_bundle;
    const ct_repo_graph *fetched_graph;
    ct_site_keys *keys; /* from the last look at the site: see watch_stage.h */
} ct_run;

ct_workspace ct_request_workspace(ct_context *cx, const ct_request *request);
ct_run ct_run_prepare(ct_context *cx, const ct_request *request);
/* Prepares a run for Bazel's command line `args`, whose flags may set variables. */
ct_run ct_run_prepare_for_bazel(ct_context *cx, const ct_request *request, ct_list args);
/* Prepares a run as for a `bazel build` with those startup options and flags. */
ct_run ct_run_prepare_for_build(ct_context *cx, const ct_request *request, ct_bazel_args args);
/* The rc files that Bazel reads under those startup options. */
ct_rc ct_run_read_rc(ct_context *cx, const ct_run *run, ct_list startup);
/* The run's own, or the usual ones for a command that is not Bazel's. */
ct_rc ct_run_rc(ct_context *cx, const ct_run *run);
/* The command that gives Bazel `args`, with our toolchain selected. */
ct_list ct_run_bazel_command(ct_context *cx, const ct_run *run, ct_list args);
/* The client for questions about a build with those arguments, once the package is published. */
ct_bazel_client ct_run_client(ct_context *cx, const ct_run *run, ct_bazel_version bazel, ct_bazel_args args);
/* The flags that bear on repositories. They are those of `build`, so that going to `test` and back asks Bazel nothing.
 */
ct_list ct_run_repository_flags(ct_context *cx, const ct_run *run);

/* The value of --package_path under the package's rc file, apart from any mirror of the project. */
const char *ct_run_package_path(ct_context *cx, const ct_run *run);
/* The folder by which actions name the package. NULL for a remote worker, which has it only among an action's inputs.
 */
const char *ct_run_tools_dir(ct_context *cx, const ct_run *run);

/* crosstie itself, with this run's options. */
ct_list ct_run_own_command(ct_context *cx, const ct_run *run);
/* Bazel's command, such as "build", or `otherwise` if the run has none. */
const char *ct_run_command(const ct_run *run, const char *otherwise);
/* The flags that Bazel will have. A command that is not Bazel's knows only the usual rc files. */
ct_flag_sources ct_run_bazel_flags(ct_context *cx, const ct_run *run);
/* Bazel's flags, with the rc lines for `command` in place of those for the run's own. */
ct_flag_sources ct_run_flags_for(ct_context *cx, const ct_run *run, const char *command);

#endif
