#include "fetch/fill.h"

#include <stdio.h>

#include "base/env.h"
#include "base/file.h"
#include "base/notes.h"
#include "base/path.h"
#include "base/quote.h"
#include "bazel/argv.h"
#include "bazel/queries.h"
#include "console/say.h"
#include "fetch/credentials.h"
#include "fetch/harvest.h"
#include "fetch/keep_lockfile.h"
#include "fetch/old_registry.h"
#include "fetch/own_server.h"
#include "generate/aside.h"
#include "generate/bundle_stage.h"
#include "generate/pipeline.h"
#include "model/names.h"
#include "package/locks.h"

#define LOG_FLAG "--experimental_workspace_rules_log_file="

enum { LOG_LIMIT = 2047 * CT_MIB, BETWEEN_COUNTS_MS = 2000 };

struct fetch {
    const ct_run *run;
    ct_bazel_args args;
    ct_bazel_client client;
    ct_list served; /* the flags for site and sources */
    ct_bundle_use use;
    ct_bundle_writer store;
    ct_harvest harvest;
    const char *scratch;
    const char *lockfile;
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
    (void)data;
    /* The user did not ask for build events: keep_lockfile.c did. */
    if (*line && !ct_has_prefix(line, "INFO: Build Event Protocol files")) {
        fprintf(stderr, "%s\n", ct_quote_terminal(cx, line));
    }
}

static void count_files(ct_context *cx, void *data, unsigned milliseconds) {
    struct relay *relay = data;
    size_t count = milliseconds % BETWEEN_COUNTS_MS ? 0 : ct_bundle_writer_cached_names(cx, &relay->fetch->store).count;
    if (count > relay->files_shown) {
        fprintf(stderr, "crosstie: files downloaded so far: %zu\n", count - relay->files_before);
        relay->files_shown = count;
    }
}

static ct_buffer read_optional(ct_context *cx, const char *path) {
    ct_buffer text;
    return ct_file_read(cx, path, LOG_LIMIT, &text) ? text : (ct_buffer){0};
}

/* The labels of the Starlark flags that the build sets, our own rc file's included. */
static ct_list starlark_flag_labels(ct_context *cx, const struct fetch *fetch) {
    ct_buffer ours = read_optional(cx, ct_path_join(cx, fetch->run->workspace.package_dir, "bazelrc"));
    ct_flag_sources sources = ct_run_bazel_flags(cx, fetch->run);
    ct_list lines = ct_list_split(cx, ours.data, "\n");
    CT_EACH(line, lines) {
        CT_PUSH(cx, &sources,
                (ct_flag_source){ct_split_response(cx, CT_CONCAT(cx, line)), .place = "crosstie's rc file"});
    }
    return ct_flags_starlark_labels(cx, sources);
}

/* To parse a Starlark flag Bazel fetches its repository, before it starts to log downloads. A query that parses no
 * such flag therefore goes first, and fetches them with the log on. If it fails, the build will say why. */
static void download_for_flags(ct_context *cx, const struct fetch *fetch, const ct_bazel_client *client,
                               ct_list flags) {
    ct_list labels = starlark_flag_labels(cx, fetch), args = ct_list_copy(cx, flags);
    if (!labels.count) {
        return;
    }
    ct_list_add(cx, &args, CT_CONCAT(cx, LOG_FLAG, in_scratch(cx, fetch, "flags-log")));
    if (ct_bazel_has(fetch->use.bazel, CT_BAZEL_HAS_LOCK_FILE)) {
        ct_list_add(cx, &args, "--lockfile_mode=off");
    }
    CT_ADD(cx, &args, "--keep_going", "--", ct_query_set(cx, labels));
    ct_bazel_ask(cx, client, (ct_bazel_question){"query", args, .doing = "fetching what the build's flags need"});
}

/* Returns the lockfile as Bazel left it. */
static const char *download(ct_context *cx, struct fetch *fetch) {
    ct_list flags = ct_bundle_give_way(cx, ct_bundle_snapshot_flags(cx, &fetch->use), fetch->served);
    ct_notes_take(cx); /* those are about stale snapshots, which are fetched again */
    ct_list_add(cx, &flags, CT_CONCAT(cx, "--repository_cache=", fetch->store.cache));
    if (ct_bazel_has(fetch->use.bazel, CT_BAZEL_CONTENTS_CACHE)) {
        ct_list_add(cx, &flags, "--repo_contents_cache=");
    }
    ct_list build_flags = ct_list_copy(cx, flags);
    ct_list_add(cx, &build_flags, CT_CONCAT(cx, LOG_FLAG, in_scratch(cx, fetch, "log")));
    if (!ct_bazel_has(fetch->use.bazel, CT_BAZEL_LOCKS_REGISTRY_FILES)) {
        CT_ADD(cx, &build_flags, CT_CONCAT(cx, "--profile=", in_scratch(cx, fetch, "profile.json")), "--noslim_profile",
               "--record_full_profiler_data");
    } else {
        ct_list_add(cx, &build_flags, "--lockfile_mode=update");
    }
    ct_bazel_client client = fetch->client;
    client.command = ct_list_copy(cx, client.command);
    ct_list_extend(cx, &client.command, own_startup_options(cx, fetch->harvest.output_base));
    size_t cached = ct_bundle_writer_cached_names(cx, &fetch->store).count;
    struct relay relay = {fetch, cached, cached};
    void *server = ct_fetch_own_server(cx, fetch->harvest.output_base);
    download_for_flags(cx, fetch, &client, flags);
    ct_bazel_question question = {"build", analysis_args(cx, fetch, build_flags), .on_line = relay_line,
                                  .on_pause = count_files, .listener = &relay};
    const char *lockfile;
    ct_bazel_answer answer =
        ct_build_keeping_lockfile(cx, &client, question, fetch->lockfile, fetch->scratch, &lockfile);
    ct_fetch_stop_server(server);
    if (!answer.succeeded) {
        ct_fail(cx, CT_FAILED,
                "Bazel could not fetch all that the targets need\n  %s\n"
                "  %s is as it was; the same command goes on from the files that have arrived",
                *answer.log ? "its own error is above" : answer.errors.summary, fetch->store.dir);
    }
    return lockfile;
}

static void harvest_old_registry(ct_context *cx, struct fetch *fetch) {
    const char *profile = ct_buffer_text(read_optional(cx, in_scratch(cx, fetch, "profile.json")));
    ct_list urls = ct_profile_registry_urls(cx, profile);
    if (urls.count) {
        ct_fetch_registry_files(cx, fetch->client, fetch->scratch, &fetch->harvest, urls);
    }
}

static void harvest(ct_context *cx, struct fetch *fetch, const char *lockfile_text) {
    ct_lockfile lockfile = ct_lockfile_parse(cx, lockfile_text);
    ct_buffer log;
    if (!ct_file_read(cx, in_scratch(cx, fetch, "log"), LOG_LIMIT, &log)) {
        ct_file_fail(cx, "read Bazel's log of downloads,", in_scratch(cx, fetch, "log"));
    }
    ct_buffer both = read_optional(cx, in_scratch(cx, fetch, "flags-log"));
    ct_buffer_add(cx, &both, ct_buffer_text(log), log.length);
    fetch->harvest.events = ct_workspace_log_parse(cx, both);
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

/* The very command that a packager will run. Bazel reads a registry even with downloads off, so it gets a proxy that
 * leads nowhere. */
static ct_bazel_answer run_proof(ct_context *cx, const struct fetch *fetch) {
    ct_run aside = *fetch->run;
    aside.workspace = ct_workspace_aside(cx, aside.workspace);
    ct_bazel_client client = {ct_run_own_command(cx, &aside),
                              ct_env_merge(cx, fetch->run->request->invocation.env, ct_bundle_offline_env(cx)),
                              .build_flags = fetch->args.flags};
    /* The second crosstie is under no Bazel, so it may wait for another shell's build. */
    ct_env_set(cx, &client.env, CT_CALLS_VARIABLE, NULL);
    CT_ADD(cx, &client.command, "--bundle", fetch->store.dir, "bazel");
    ct_list_extend(cx, &client.command, fetch->args.startup);
    ct_list_extend(cx, &client.command, own_startup_options(cx, in_scratch(cx, fetch, "proof")));
    ct_bazel_question question = {"build", .args = analysis_args(cx, fetch, CT_LIST("--keep_going"))};
    return ct_build_keeping_lockfile(cx, &client, question, fetch->lockfile, fetch->scratch, NULL);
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
        ct_bazel_answer proof = run_proof(cx, fetch);
        if (proof.succeeded) {
            return;
        }
        if (!ct_harvest_failures(cx, &fetch->harvest, proof.errors.failed_fetches)) {
            fputs(ct_quote_terminal(cx, proof.log), stderr);
            refuse_unproven(cx, fetch);
        }
        ct_bundle_writer_save(cx, &fetch->store);
        fputs("crosstie: proving it again, with snapshots of the repositories whose programs download\n", stderr);
    }
}

void ct_bundle_fill(ct_context *cx, const ct_request *request, const char *dir, ct_bazel_args args) {
    ct_run run = ct_run_prepare_for_build(cx, request, args);
    run.purpose = CT_FOR_FETCH;
    run.keeps_lockfile = true;
    run = ct_run_only_looking(cx, run);
    ct_generation generation = ct_pipeline_generate_quietly(cx, &run);

    struct fetch fetch = {.run = &run, .args = args, .scratch = ct_fetch_scratch(cx, request->invocation.env)};

    fetch.served = generation.repositories.overrides.flags;
    fetch.use = ct_run_bundle_use(cx, &run, generation.bazel, dir, &fetch.store.manifest);

    fetch.store = ct_bundle_writer_open(cx, dir);
    ct_flush_notes(cx);
    fetch.client = ct_run_client(cx, &run, generation.bazel, args);
    fetch.lockfile = ct_path_join(cx, run.workspace.root, CT_LOCKFILE);
    ct_credentials_learn(cx, fetch.use.project.env);
    fetch.harvest = (ct_harvest){
        .store = &fetch.store,
        .project = &fetch.use.project,
        .bazel = generation.bazel,
        .output_base = in_scratch(cx, &fetch, "output"),

    };
    const ct_bundle_manifest *manifest = &fetch.store.manifest;
    size_t had = manifest->files.count + manifest->snapshots.count;

    harvest(cx, &fetch, download(cx, &fetch));
    ct_package_end_use(); /* the proof publishes a generation of its own */
    prove(cx, &fetch);
    ct_bundle_writer_finish(cx, &fetch.store);
    ct_flush_notes(cx);
    ct_say(stderr, CT_GREEN,
           ct_format(cx, "crosstie: the bundle is enough for these targets (files: %zu, snapshots: %zu, new: %zu)\n",
                     manifest->files.count, manifest->snapshots.count,
                     manifest->files.count + manifest->snapshots.count - had));
}
