#include "fetch/fill.h"

#include <stdio.h>

#include "base/file.h"
#include "base/notes.h"
#include "base/path.h"
#include "base/quote.h"
#include "bazel/argv.h"
#include "bazel/queries.h"
#include "bazel/url.h"
#include "bundle/lockfile.h"
#include "console/say.h"
#include "fetch/credentials.h"
#include "fetch/download_again.h"
#include "fetch/keep_lockfile.h"
#include "fetch/proof.h"
#include "fetch/unpinned.h"
#include "generate/aside.h"
#include "generate/bundle_stage.h"
#include "generate/pipeline.h"
#include "package/locks.h"

enum { BETWEEN_COUNTS_MS = 2000 };

struct fetch {
    const ct_run *run;
    ct_bazel_args args;
    ct_bundle_use use;
    ct_bundle_writer store;
    ct_harvest harvest;
    ct_list lockfiles; /* the texts that Bazel has written */
};

/* Analysis fetches just what a build of the targets would, where `bazel fetch` takes every branch of a select(). */
static ct_list analysis_args(ct_context *cx, ct_list targets) {
    ct_list args = ct_list_copy(cx, CT_LIST("--nobuild", "--experimental_convenience_symlinks=ignore", "--"));
    ct_list_extend(cx, &args, targets);
    return args;
}

static ct_bazel_answer analyse(ct_context *cx, struct fetch *fetch, const ct_bazel_client *client,
                               ct_bazel_question question) {
    const char *lockfile;
    ct_bazel_answer answer =
        ct_build_keeping_lockfile(cx, client, question, ct_path_join(cx, fetch->run->workspace.root, CT_LOCKFILE),
                                  fetch->run->server->scratch, &lockfile);
    ct_list_add(cx, &fetch->lockfiles, lockfile);
    return answer;
}

/* Only its lockfile says which file of Bazel's cache is which of a registry's. */
static void record_registry_files(ct_context *cx, void *data, const ct_bazel_client *client) {
    struct fetch *fetch = data;
    if (ct_bazel_has(fetch->use.bazel, CT_BAZEL_LOCKS_REGISTRY_FILES)) {
        ct_bazel_client updating = ct_bazel_client_with(cx, *client, CT_LIST("--lockfile_mode=update"));
        analyse(cx, fetch, &updating,
                (ct_bazel_question){"build", analysis_args(cx, (ct_list){0}),
                                    .doing = "asking Bazel for the registry's files"});
    }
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

/* The labels of the Starlark flags that the build sets, our own rc file's included. */
static ct_list starlark_flag_labels(ct_context *cx, const struct fetch *fetch) {
    ct_buffer ours = {0};
    ct_file_read(cx, ct_path_join(cx, fetch->run->workspace.package_dir, "bazelrc"), 64 * CT_MIB, &ours);
    ct_flag_sources sources = ct_run_bazel_flags(cx, fetch->run);
    ct_list lines = ct_list_split(cx, ours.data, "\n"), labels = {0};
    CT_EACH(line, lines) {
        CT_PUSH(cx, &sources,
                (ct_flag_source){ct_split_response(cx, CT_CONCAT(cx, line)), .place = "crosstie's rc file"});
    }
    ct_list flags = ct_flags_starlark_labels(cx, sources);
    CT_EACH(flag, flags) {
        ct_list_add(cx, &labels, ct_copy(cx, flag, strcspn(flag, "=")));
    }
    return labels;
}

/* To parse a Starlark flag Bazel fetches its repository, before it starts to log downloads. A query that parses no
 * such flag therefore goes first, and fetches them with the log on. If it fails, the build will say why. */
static void download_for_flags(ct_context *cx, const struct fetch *fetch, const ct_bazel_client *client) {
    ct_list labels = starlark_flag_labels(cx, fetch), args = {0};
    if (!labels.count) {
        return;
    }
    ct_list_add_optional(cx, &args,
                         ct_bazel_has(fetch->use.bazel, CT_BAZEL_HAS_LOCK_FILE) ? "--lockfile_mode=off" : NULL);
    CT_ADD(cx, &args, "--keep_going", "--", ct_query_set(cx, labels));
    ct_bazel_ask(cx, client, (ct_bazel_question){"query", args, .doing = "fetching what the build's flags need"});
}

/* A build that ignores the lockfile evaluates the extensions that it holds, so the fetch has to. */
static bool ignores_lockfile(ct_context *cx, const struct fetch *fetch, const ct_overrides *served) {
    ct_found_flags modes = ct_flags_find(cx, ct_run_bazel_flags(cx, fetch->run), CT_LIST("--lockfile_mode"));
    return ct_list_has(served->flags, "--lockfile_mode=off") ||
           (modes.count && ct_has_suffix(modes.items[modes.count - 1].text, "=off"));
}

static void download(ct_context *cx, struct fetch *fetch, ct_bazel_client client, const ct_overrides *served) {
    size_t cached = ct_bundle_writer_cached_names(cx, &fetch->store).count;
    struct relay relay = {fetch, cached, cached};
    download_for_flags(cx, fetch, &client);
    bool is_off = ignores_lockfile(cx, fetch, served);
    if (!is_off && ct_bazel_has(fetch->use.bazel, CT_BAZEL_LOCKS_REGISTRY_FILES)) {
        client = ct_bazel_client_with(cx, client, CT_LIST("--lockfile_mode=update"));
    }
    ct_bazel_answer answer =
        analyse(cx, fetch, &client,
                (ct_bazel_question){"build", analysis_args(cx, fetch->args.targets), .on_line = relay_line,
                                    .on_pause = count_files, .listener = &relay});
    if (!answer.succeeded) {
        ct_fail(cx, CT_FAILED,
                "Bazel could not fetch all that the targets need\n  %s\n  %s%s"
                "%s is as it was, and the same command goes on from the files that have arrived",
                *answer.log ? "its own error is above" : answer.errors.summary,
                answer.errors.cure ? answer.errors.cure : "", answer.errors.cure ? "; " : "", fetch->store.dir);
    }
    if (is_off) {
        ct_list_pop(&fetch->lockfiles); /* it is the user's, and may be of another registry */
        record_registry_files(cx, fetch, &client);
    }
}

static void harvest_lockfile(ct_context *cx, struct fetch *fetch, const ct_lockfile *lockfile) {
    for (size_t i = 0; i < lockfile->registry_urls.count; i++) {
        ct_harvest_file_at(cx, &fetch->harvest, lockfile->registry_urls.items[i],
                           CT_CONCAT(cx, "sha256-", lockfile->hashes.items[i]), true);
        fetch->store.manifest.lockfile_version = lockfile->version;
    }
}

/* Before 7.2, Bazel neither caches a registry's files nor says what their hashes are. */
static ct_list old_registry_urls(ct_context *cx, const struct fetch *fetch) {
    const ct_own_server *server = fetch->run->server;
    ct_list urls = {0};
    for (unsigned question = 1; server->records.profiles_all && question <= server->records.count; question++) {
        ct_list reads = ct_own_server_registry_reads(cx, server, question);
        CT_EACH(url, reads) {
            ct_list_add_optional(cx, &urls, ct_url_is_remote(url) && ct_url_registry_path(cx, url) ? url : NULL);
        }
    }
    return ct_list_unique(cx, urls);
}

static void harvest_again(ct_context *cx, struct fetch *fetch, const ct_bazel_client *client, ct_list urls,
                          bool are_of_registry) {
    const ct_request *request = fetch->run->request;
    if (!urls.count) {
        return;
    }
    const char *bzl = ct_installed_text(cx, request->inputs, request->invocation.home, CT_DOWNLOAD_AGAIN_PATH);
    ct_list names = ct_download_again(cx, client, fetch->run->server, bzl, urls);
    /* A registry need not have each file that Bazel asked for. The proof shows whether one is really missing. */
    for (size_t i = 0; i < urls.count; i++) {
        if (ct_is_bundle_file_name(names.items[i])) {
            ct_harvest_file_at(cx, &fetch->harvest, urls.items[i], names.items[i], are_of_registry);
        }
    }
}

static void harvest(ct_context *cx, struct fetch *fetch, const ct_bazel_client *client) {
    ct_harvest *harvest = &fetch->harvest;
    harvest->events = ct_own_server_events(cx, fetch->run->server);
    harvest->extension_inputs =
        ct_lockfile_parse(cx, fetch->lockfiles.count ? fetch->lockfiles.items[fetch->lockfiles.count - 1] : "").inputs;
    ct_unpinned_add_inputs(cx, harvest);
    ct_harvest_downloads(cx, harvest);
    CT_EACH(text, fetch->lockfiles) {
        ct_lockfile lockfile = ct_lockfile_parse(cx, text);
        harvest_lockfile(cx, fetch, &lockfile);
    }
    ct_list unpinned = ct_unpinned_add_extensions(cx, harvest);
    harvest_again(cx, fetch, client, old_registry_urls(cx, fetch), true);
    harvest_again(cx, fetch, client, unpinned, false);
    ct_own_server_stop(fetch->run->server);
    ct_bundle_writer_save(cx, &fetch->store);
}

/* Of the files and snapshots, those that `known` lacks. It gains them. */
static size_t count_new(ct_context *cx, const ct_bundle_manifest *manifest, ct_map *known) {
    size_t count = 0;
    CT_EACH_ITEM(ct_bundle_file, file, manifest->files) {
        count += ct_map_add_key(cx, known, file->name);
    }
    CT_EACH_ITEM(ct_bundle_snapshot, snapshot, manifest->snapshots) {
        count += ct_map_add_key(cx, known, snapshot->name);
    }
    return count;
}

void ct_bundle_fill(ct_context *cx, const ct_request *request, const char *dir, ct_bazel_args args) {
    ct_run run = ct_run_prepare_for_build(cx, request, args);
    run.purpose = CT_FOR_FETCH;
    run = ct_run_only_looking(cx, run);
    struct fetch fetch = {.run = &run, .args = args};
    ct_bazel_version bazel = ct_pipeline_bazel_version(cx, &run);
    fetch.use = ct_run_bundle_use(cx, &run, bazel, dir, &fetch.store.manifest);
    ct_credentials_learn(cx, fetch.use.project.env);
    fetch.store = ct_bundle_writer_open(cx, dir);
    const ct_bundle_manifest *manifest = &fetch.store.manifest;
    ct_map known = {0};
    count_new(cx, manifest, &known);

    /* A build from the bundle will ask the generation's questions too, so what they download belongs in it. */
    run.server = ct_own_server_make(cx, request->invocation.env);
    run.server->records.profiles_all = !ct_bazel_has(bazel, CT_BAZEL_LOCKS_REGISTRY_FILES);
    ct_list_add(cx, &run.server->flags, CT_CONCAT(cx, "--repository_cache=", fetch.store.cache));
    run.on_module_graph = record_registry_files;
    run.listener = &fetch;
    ct_generation generation = ct_pipeline_generate_quietly(cx, &run);

    fetch.harvest = (ct_harvest){&fetch.store, &fetch.use.project, bazel, .output_base = run.server->output_base};
    ct_bazel_client client = ct_run_client(cx, &run, bazel, args);
    download(cx, &fetch, client, &generation.repositories.overrides);
    harvest(cx, &fetch, &client);
    ct_package_end_use(); /* the proof publishes a generation of its own */
    ct_bundle_prove(
        cx, &(ct_proof){&run, args, analysis_args(cx, args.targets), generation.repositories.graph, &fetch.harvest});
    ct_bundle_writer_finish(cx, &fetch.store);
    ct_flush_notes(cx);
    ct_say(stderr, CT_GREEN,
           ct_format(cx, "crosstie: the bundle is enough for these targets (files: %zu, snapshots: %zu, new: %zu)\n",
                     manifest->files.count, manifest->snapshots.count, count_new(cx, manifest, &known)));
}
