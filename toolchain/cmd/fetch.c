#include "cmd/fetch.h"

#include <stdio.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "bazel/argv.h"
#include "bazel/conda.h"
#include "bundle/harvest.h"
#include "bundle/source_list.h"
#include "bundle/url.h"
#include "cmd/bundle.h"
#include "cmd/fetch_process.h"
#include "cmd/fetch_registry.h"
#include "cmd/pipeline.h"
#include "cmd/report.h"
#include "cmd/say.h"
#include "package/publish.h"

#define USAGE "write `crosstie fetch DIR [BAZEL FLAGS] TARGETS`"

enum { LOG_LIMIT = 2047 * CT_MIB };

struct fetch {
    const ct_run *run;
    ct_bazel_args args;
    ct_list served; /* the flags for site and sources */
    ct_bundle_use use;
    ct_store store;
    ct_harvest harvest;
    const char *scratch;
    ct_kept_file *lockfile;
    ct_list notes;
};

static const char *in_scratch(ct_context *cx, const struct fetch *fetch, const char *name) {
    return ct_path_join(cx, fetch->scratch, name);
}

/* Analysis fetches just what a build of the targets would, where `bazel fetch` takes every branch of a select().
 * A new output base makes every rule run. */
static ct_list analysis_args(ct_context *cx, const struct fetch *fetch, const char *output_base, ct_list flags) {
    ct_list args = ct_list_copy(cx, fetch->args.startup);
    CT_ADD(cx, &args, "--nobatch", "--max_idle_secs=15", CT_CONCAT(cx, "--output_base=", output_base), "build");
    ct_list_extend(cx, &args, fetch->args.flags);
    CT_ADD(cx, &args, "--nobuild", "--curses=no", "--color=no", "--experimental_convenience_symlinks=ignore");
    ct_list_extend(cx, &args, flags);
    ct_list_add(cx, &args, "--");
    ct_list_extend(cx, &args, fetch->args.targets);
    return args;
}

static ct_buffer read_optional(ct_context *cx, const char *path) {
    ct_buffer text;
    return ct_file_read(cx, path, LOG_LIMIT, &text) ? text : (ct_buffer){0};
}

static ct_list netrc_passwords(ct_context *cx, ct_list env) {
    const char *named = ct_env_get(env, "NETRC"), *home = ct_env_get(env, "HOME");
    const char *path = named ? named : CT_CONCAT(cx, home ? home : "", "/.netrc");
    return ct_netrc_passwords(cx, ct_can_be_read_again(path) ? ct_buffer_text(read_optional(cx, path)) : "");
}

static void download(ct_context *cx, struct fetch *fetch) {
    ct_list about_stale = {0}; /* those are fetched again */
    ct_list flags = ct_bundle_give_way(cx, ct_bundle_snapshot_flags(cx, &fetch->use, &about_stale), fetch->served);
    CT_ADD(cx, &flags, CT_CONCAT(cx, "--repository_cache=", fetch->store.cache),
           CT_CONCAT(cx, "--experimental_workspace_rules_log_file=", in_scratch(cx, fetch, "log")));
    if (!ct_bazel_has(fetch->use.bazel, CT_BAZEL_LOCKS_REGISTRY_FILES)) {
        CT_ADD(cx, &flags, CT_CONCAT(cx, "--profile=", in_scratch(cx, fetch, "profile.json")), "--noslim_profile",
               "--record_full_profiler_data");
    } else {
        ct_list_add(cx, &flags, "--lockfile_mode=update");
    }
    if (ct_bazel_has(fetch->use.bazel, CT_BAZEL_CONTENTS_CACHE)) {
        ct_list_add(cx, &flags, "--repo_contents_cache=");
    }
    ct_list args = analysis_args(cx, fetch, fetch->harvest.output_base, flags);
    ct_process bazel = {
        .command = ct_bazel_past_conda(cx, ct_run_bazel_command(cx, fetch->run, args)),
        .env = fetch->run->request->invocation.env,
    };
    void *server = ct_fetch_own_server(cx, fetch->harvest.output_base);
    bool succeeded = ct_fetch_run_aloud(cx, &bazel, &fetch->store, fetch->harvest.credentials);
    ct_fetch_stop_server(server);
    if (!succeeded) {
        ct_fail(cx, CT_FAILED,
                "Bazel could not fetch all that the targets need\n  %s\n"
                "  %s is as it was; the same command goes on from the files that have arrived",
                *bazel.output ? "its own error is above" : ct_process_failure(cx, &bazel), fetch->store.dir);
    }
}

static void harvest_old_registry(ct_context *cx, struct fetch *fetch) {
    const char *profile = ct_buffer_text(read_optional(cx, in_scratch(cx, fetch, "profile.json")));
    ct_list urls = ct_profile_registry_urls(cx, profile);
    if (urls.count) {
        ct_registry_fetch registry = {
            .bazel = ct_bazel_past_conda(cx, ct_run_bazel_command(cx, fetch->run, fetch->args.startup)),
            .flags = fetch->args.flags,
            .env = fetch->run->request->invocation.env,
            .scratch = fetch->scratch,
        };
        ct_fetch_registry_files(cx, &registry, &fetch->harvest, urls);
    }
}

static void harvest(ct_context *cx, struct fetch *fetch) {
    const char *path = ct_path_join(cx, fetch->run->workspace.root, CT_LOCKFILE);
    ct_lockfile lockfile = ct_lockfile_parse(cx, ct_buffer_text(read_optional(cx, path)));
    ct_fetch_restore(fetch->lockfile);
    ct_buffer log;
    if (!ct_file_read(cx, in_scratch(cx, fetch, "log"), LOG_LIMIT, &log)) {
        ct_file_fail(cx, "read Bazel's log of downloads,", in_scratch(cx, fetch, "log"));
    }
    fetch->harvest.events = ct_workspace_log_parse(cx, log);
    fetch->harvest.extension_inputs = lockfile.inputs;
    ct_harvest_downloads(cx, &fetch->harvest);
    for (size_t i = 0; i < lockfile.registry_urls.count; i++) {
        ct_harvest_registry_file(cx, &fetch->harvest, lockfile.registry_urls.items[i],
                                 CT_CONCAT(cx, "sha256-", lockfile.hashes.items[i]));
        fetch->store.manifest.lockfile_version = lockfile.version;
    }
    harvest_old_registry(cx, fetch);
    ct_store_save(cx, &fetch->store);
}

/* The very command that a packager will run. Bazel reads a registry even with downloads off, so it gets a proxy that
 * leads nowhere. */
static ct_process proof_process(ct_context *cx, const struct fetch *fetch) {
    const ct_request *request = fetch->run->request;
    ct_list command = ct_run_own_command(cx, fetch->run);
    CT_ADD(cx, &command, "--bundle", fetch->store.dir, "bazel");
    ct_list_extend(cx, &command, analysis_args(cx, fetch, in_scratch(cx, fetch, "proof"), CT_LIST("--keep_going")));
    ct_list env = ct_env_merge(cx, request->invocation.env, ct_bundle_offline_env(cx));
    return (ct_process){.command = command, .env = env, .capture = CT_CAPTURE_ALL};
}

static _Noreturn void refuse_unproven(ct_context *cx, const struct fetch *fetch) {
    ct_list extensions = ct_harvest_unpinned_extensions(cx, &fetch->harvest);
    if (extensions.count) {
        ct_fail(cx, CT_FAILED,
                "%s is not enough for a build with downloads off\n  the %s downloads with no hash\n"
                "  keep its result in the project's " CT_LOCKFILE ", which an ordinary build writes, and fetch again",
                fetch->store.dir, extensions.items[0]);
    }
    ct_fail(cx, CT_FAILED,
            "%s is not enough for a build with downloads off\n  the error of that build is above\n"
            "  supply what it names through repositories.site or repositories.sources, and fetch again",
            fetch->store.dir);
}

/* Only a failure shows that a program which some rule runs, such as pip, uses the network. */
static void prove(ct_context *cx, struct fetch *fetch) {
    fputs("crosstie: proving the bundle, with downloads off\n", stderr);
    ct_fetch_own_server(cx, in_scratch(cx, fetch, "proof"));
    for (;;) {
        ct_process proof = proof_process(cx, fetch);
        bool is_proven = ct_process_run(cx, &proof);
        ct_fetch_restore(fetch->lockfile);
        if (is_proven) {
            return;
        }
        if (!ct_harvest_failures(cx, &fetch->harvest, ct_failed_repositories(cx, proof.output))) {
            ct_fetch_print(cx, proof.output, fetch->harvest.credentials);
            refuse_unproven(cx, fetch);
        }
        ct_store_save(cx, &fetch->store);
        fputs("crosstie: proving it again, with snapshots of the repositories whose programs download\n", stderr);
    }
}

/* The proof has left its own bazelrc and bin/bazel, with which a plain Bazel would go on using this bundle. */
static void restore_toolchain(ct_context *cx, struct fetch *fetch) {
    ct_process generate = {.command = ct_run_own_command(cx, fetch->run),
                           .env = fetch->run->request->invocation.env,
                           .capture = CT_CAPTURE_ALL};
    ct_list_add(cx, &generate.command, "generate");
    if (!ct_process_run(cx, &generate)) {
        ct_list_add(cx, &fetch->notes,
                    ct_format(cx,
                              "%s still uses this bundle\n  it cannot be generated from the settings alone\n"
                              "  run `crosstie generate` to see why",
                              fetch->run->workspace.package_dir));
    }
    ct_fetch_restore(fetch->lockfile);
}

static void fill(ct_context *cx, const ct_request *request, const char *dir, ct_bazel_args args) {
    ct_run run = ct_run_prepare_for_build(cx, request, args);
    run.repositories_mode = CT_REPOS_FETCH;
    ct_generation generation = ct_pipeline_generate_quietly(cx, &run);
    ct_package_hold(cx, run.workspace.package_dir);

    struct fetch fetch = {.run = &run, .args = args, .scratch = ct_fetch_scratch(cx, request->invocation.env)};
    fetch.served = generation.repositories.served.flags;
    fetch.use = ct_run_bundle_use(cx, &run, generation.bazel, dir, &fetch.store.manifest);
    ct_list damage = {0};
    fetch.store = ct_store_open(cx, dir, &damage);
    ct_report_notes(cx, damage);
    fetch.lockfile = ct_fetch_keep(cx, ct_path_join(cx, run.workspace.root, CT_LOCKFILE), fetch.scratch);
    fetch.harvest = (ct_harvest){
        .store = &fetch.store,
        .project = &fetch.use.project,
        .bazel = generation.bazel,
        .output_base = in_scratch(cx, &fetch, "output"),
        .credentials = netrc_passwords(cx, fetch.use.project.env),
        .notes = &fetch.notes,
    };
    const ct_bundle_manifest *manifest = &fetch.store.manifest;
    size_t had = manifest->files.count + manifest->snapshots.count;

    download(cx, &fetch);
    harvest(cx, &fetch);
    prove(cx, &fetch);
    ct_store_finish(cx, &fetch.store);
    restore_toolchain(cx, &fetch);
    ct_report_notes(cx, fetch.notes);
    ct_say(stderr, CT_GREEN,
           ct_format(cx, "crosstie: the bundle is enough for these targets (files: %zu, snapshots: %zu, new: %zu)\n",
                     manifest->files.count, manifest->snapshots.count,
                     manifest->files.count + manifest->snapshots.count - had));
}

/* Takes --print FORMAT from the start of `args`. */
static const char *take_format(ct_context *cx, ct_list *args) {
    const char *first = ct_list_first(*args);
    if (!first || !ct_equal(ct_env_name(cx, first), "--print")) {
        return NULL;
    }
    bool is_apart = !strchr(first, '=') && args->count > 1;
    const char *format = is_apart ? args->items[1] : ct_env_value(first);
    *args = ct_list_tail(cx, *args, is_apart ? 2 : 1);
    ct_source_list(cx, format, &(ct_bundle_manifest){0}, NULL); /* refuses a bad one before the fetch */
    return format;
}

static const char *take_dir(ct_context *cx, const ct_request *request, ct_list *args) {
    const char *dir = ct_list_first(*args);
    if (!dir || strchr("-:@", *dir) || ct_has_prefix(dir, "//") || ct_has_suffix(dir, "...")) {
        ct_fail(cx, CT_BAD_INPUT,
                "fetch was given no folder\n  the bundle's comes before Bazel's flags and targets\n  " USAGE);
    }
    *args = ct_list_tail(cx, *args, 1);
    return ct_inputs_absolute(cx, request->inputs, dir);
}

static void refuse_our_options(ct_context *cx, ct_list flags) {
    CT_EACH(flag, flags) {
        const char *name = ct_env_name(cx, flag);
        if (ct_equal(name, "--print")) {
            ct_fail(cx, CT_BAD_INPUT,
                    "--print is not Bazel's\n  it goes before the folder\n  write `crosstie fetch --print FORMAT DIR`");
        }
    }
    ct_cli_refuse_among(cx, flags, "fetch");
}

enum ct_status ct_cmd_fetch(ct_context *cx, const ct_request *request, ct_list args) {
    const char *format = take_format(cx, &args), *dir = take_dir(cx, request, &args);
    ct_bazel_args sorted = ct_bazel_args_sort(cx, args);
    refuse_our_options(cx, sorted.flags);
    if (sorted.targets.count) {
        fill(cx, request, dir, sorted);
    } else if (!format || args.count) {
        ct_fail(cx, CT_BAD_INPUT, "fetch was given no targets\n  a bundle holds what some targets download\n  " USAGE);
    }
    if (format) {
        ct_list notes = {0};
        ct_bundle_manifest manifest = ct_bundle_read(cx, request->inputs, dir);
        const char *unfinished = ct_bundle_unfinished(cx, request->inputs, dir);
        if (unfinished) {
            ct_fail(cx, CT_FAILED, "%s", unfinished);
        }
        fputs(ct_source_list(cx, format, &manifest, &notes), stdout);
        ct_report_notes(cx, notes);
    }
    return CT_OK;
}
