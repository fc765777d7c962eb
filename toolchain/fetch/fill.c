#include "fetch/fill.h"

#include <stdio.h>

#include "base/env.h"
#include "base/file.h"
#include "base/notes.h"
#include "base/path.h"
#include "bazel/argv.h"
#include "bundle/url.h"
#include "console/say.h"
#include "fetch/harvest.h"
#include "fetch/old_registry.h"
#include "fetch/own_server.h"
#include "generate/bundle_stage.h"
#include "generate/pipeline.h"
#include "model/names.h"
#include "package/locks.h"

enum { LOG_LIMIT = 2047 * CT_MIB };

struct fetch {
    const ct_run *run;
    ct_bazel_args args;
    ct_bazel_client client;
    ct_list served; /* the flags for site and sources */
    ct_bundle_use use;
    ct_bundle_writer store;
    ct_harvest harvest;
    const char *scratch;
    ct_kept_file *lockfile;
};

static const char *in_scratch(ct_context *cx, const struct fetch *fetch, const char *name) {
    return ct_path_join(cx, fetch->scratch, name);
}

/* A new output base makes every rule run. */
static ct_list own_startup_options(ct_context *cx, const char *output_base) {
    return ct_list_copy(cx, CT_LIST("--nobatch", "--max_idle_secs=15", CT_CONCAT(cx, "--output_base=", output_base)));
}

/* Analysis fetches just what a build of the targets would, where `bazel fetch` takes every branch of a select(). */
static ct_list analysis_args(ct_context *cx, const struct fetch *fetch, ct_list flags) {
    ct_list args = ct_list_copy(cx, flags);
    CT_ADD(cx, &args, "--nobuild", "--experimental_convenience_symlinks=ignore", "--");
    ct_list_extend(cx, &args, fetch->args.targets);
    return args;
}

/* What the user sees while Bazel downloads. */
struct relay {
    const struct fetch *fetch;
    size_t files_before, files_shown;
};

static void relay_line(ct_context *cx, void *data, const char *line) {
    const struct relay *relay = data;
    ct_fetch_print(cx, CT_CONCAT(cx, line, "\n"), relay->fetch->harvest.credentials);
}

static void count_files(ct_context *cx, void *data, unsigned seconds) {
    struct relay *relay = data;
    size_t count = seconds % 2 ? 0 : ct_bundle_writer_cached_names(cx, &relay->fetch->store).count;
    if (count > relay->files_shown) {
        fprintf(stderr, "crosstie: files downloaded so far: %zu\n", count - relay->files_before);
        relay->files_shown = count;
    }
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
    ct_list flags = ct_bundle_give_way(cx, ct_bundle_snapshot_flags(cx, &fetch->use), fetch->served);
    ct_notes_take(cx); /* those are about stale snapshots, which are fetched again */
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
    ct_bazel_client client = fetch->client;
    client.command = ct_list_copy(cx, client.command);
    ct_list_extend(cx, &client.command, own_startup_options(cx, fetch->harvest.output_base));
    size_t cached = ct_bundle_writer_cached_names(cx, &fetch->store).count;
    struct relay relay = {fetch, cached, cached};
    void *server = ct_fetch_own_server(cx, fetch->harvest.output_base);
    ct_bazel_answer answer =
        ct_bazel_ask(cx, &client,
                     (ct_bazel_question){"build", analysis_args(cx, fetch, flags), .on_line = relay_line,
                                         .on_second = count_files, .listener = &relay});
    ct_fetch_stop_server(server);
    if (!answer.succeeded) {
        ct_fail(cx, CT_FAILED,
                "Bazel could not fetch all that the targets need\n  %s\n"
                "  %s is as it was; the same command goes on from the files that have arrived",
                *answer.log ? "its own error is above" : answer.errors.summary, fetch->store.dir);
    }
}

static void harvest_old_registry(ct_context *cx, struct fetch *fetch) {
    const char *profile = ct_buffer_text(read_optional(cx, in_scratch(cx, fetch, "profile.json")));
    ct_list urls = ct_profile_registry_urls(cx, profile);
    if (urls.count) {
        ct_fetch_registry_files(cx, fetch->client, fetch->scratch, &fetch->harvest, urls);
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
    ct_bundle_writer_save(cx, &fetch->store);
}

/* A crosstie that the fetch starts is not under a Bazel, and may wait for another shell's build. */
static ct_list env_for_crosstie(ct_context *cx, const struct fetch *fetch) {
    ct_list env = fetch->run->request->invocation.env;
    ct_env_set(cx, &env, CT_CALLS_VARIABLE, NULL);
    return env;
}

/* The very command that a packager will run. Bazel reads a registry even with downloads off, so it gets a proxy that
 * leads nowhere. */
static ct_process proof_process(ct_context *cx, const struct fetch *fetch) {
    ct_list command = ct_run_own_command(cx, fetch->run);
    CT_ADD(cx, &command, "--only-look", "--bundle", fetch->store.dir, "bazel");
    ct_list_extend(cx, &command, fetch->args.startup);
    ct_list_extend(cx, &command, own_startup_options(cx, in_scratch(cx, fetch, "proof")));
    ct_list_add(cx, &command, "build");
    ct_list_extend(cx, &command, fetch->args.flags);
    ct_list_extend(cx, &command, analysis_args(cx, fetch, CT_LIST("--keep_going", "--curses=no", "--color=no")));
    ct_list env = ct_env_merge(cx, env_for_crosstie(cx, fetch), ct_bundle_offline_env(cx));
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
        if (!ct_harvest_failures(cx, &fetch->harvest, ct_bazel_errors_read(cx, proof.output).failed_fetches)) {
            ct_fetch_print(cx, proof.output, fetch->harvest.credentials);
            refuse_unproven(cx, fetch);
        }
        ct_bundle_writer_save(cx, &fetch->store);
        fputs("crosstie: proving it again, with snapshots of the repositories whose programs download\n", stderr);
    }
}

/* The proof has left its own bazelrc and bin/bazel, with which a plain Bazel would go on using this bundle. */
static void restore_toolchain(ct_context *cx, struct fetch *fetch) {
    ct_process generate = {
        .command = ct_run_own_command(cx, fetch->run), .env = env_for_crosstie(cx, fetch), .capture = CT_CAPTURE_ALL};
    CT_ADD(cx, &generate.command, "--only-look", "generate");
    if (!ct_process_run(cx, &generate)) {
        ct_note(cx,
                "%s still uses this bundle\n  it cannot be generated from the settings alone\n"
                "  run `crosstie generate` to see why",
                fetch->run->workspace.package_dir);
    }
    ct_fetch_restore(fetch->lockfile);
}

void ct_bundle_fill(ct_context *cx, const ct_request *request, const char *dir, ct_bazel_args args) {
    ct_run run = ct_run_prepare_for_build(cx, request, args);
    run.purpose = CT_FOR_FETCH;
    ct_generation generation = ct_pipeline_generate_quietly(cx, &run);

    struct fetch fetch = {.run = &run, .args = args, .scratch = ct_fetch_scratch(cx, request->invocation.env)};
    fetch.client = ct_run_client(cx, &run, generation.bazel, args);
    fetch.served = generation.repositories.overrides.flags;
    fetch.use = ct_run_bundle_use(cx, &run, generation.bazel, dir, &fetch.store.manifest);

    fetch.store = ct_bundle_writer_open(cx, dir);
    ct_flush_notes(cx);
    fetch.lockfile = ct_fetch_keep(cx, ct_path_join(cx, run.workspace.root, CT_LOCKFILE), fetch.scratch);
    fetch.harvest = (ct_harvest){
        .store = &fetch.store,
        .project = &fetch.use.project,
        .bazel = generation.bazel,
        .output_base = in_scratch(cx, &fetch, "output"),
        .credentials = netrc_passwords(cx, fetch.use.project.env),
    };
    const ct_bundle_manifest *manifest = &fetch.store.manifest;
    size_t had = manifest->files.count + manifest->snapshots.count;

    download(cx, &fetch);
    harvest(cx, &fetch);
    ct_package_end_use(); /* the proof publishes a generation of its own */
    prove(cx, &fetch);
    ct_bundle_writer_finish(cx, &fetch.store);
    restore_toolchain(cx, &fetch);
    ct_flush_notes(cx);
    ct_say(stderr, CT_GREEN,
           ct_format(cx, "crosstie: the bundle is enough for these targets (files: %zu, snapshots: %zu, new: %zu)\n",
                     manifest->files.count, manifest->snapshots.count,
                     manifest->files.count + manifest->snapshots.count - had));
}
