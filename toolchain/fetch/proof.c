#include "fetch/proof.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "bazel/downloads_off.h"
#include "bundle/lockfile.h"
#include "console/say.h"
#include "fetch/keep_lockfile.h"
#include "generate/pipeline.h"
#include "model/names.h"
#include "package/locks.h"

enum { TEXT_LIMIT = 64 * CT_MIB, DEEPEST_FOLDER = 200 };

/* One way to analyse the targets from the bundle. */
typedef ct_bazel_client client_maker(ct_context *cx, const ct_proof *proof, ct_own_server *server);

/* The very command that a packager will run. */
static ct_bazel_client packagers_client(ct_context *cx, const ct_proof *proof, ct_own_server *server) {
    ct_run aside = *proof->run;
    aside.workspace = ct_workspace_aside(cx, aside.workspace);
    ct_bazel_client client = {ct_run_own_command(cx, &aside), ct_list_copy(cx, aside.request->invocation.env),
                              .build_flags = proof->build.flags};
    /* The second crosstie is under no Bazel, so it may wait for another shell's build. */
    ct_env_set(cx, &client.env, CT_CALLS_VARIABLE, NULL);
    CT_ADD(cx, &client.command, "--bundle", proof->harvest->store->dir, "bazel");
    ct_list_extend(cx, &client.command, proof->build.startup);
    ct_list_extend(cx, &client.command, ct_own_server_startup_options(cx, server));
    return client;
}

/* That command first asks another server about the repositories. A rule that fails there, or is replaced by a stand-in,
 * leaves nothing to compare. Here the fetch's own answers are used, so every rule runs in `server`. */
static ct_bazel_client direct_client(ct_context *cx, const ct_proof *proof, ct_own_server *server) {
    ct_run run = *proof->run;
    run.workspace = ct_workspace_aside(cx, run.workspace);
    run.server = server;
    run.fetched_bundle = proof->harvest->store->dir;
    run.fetched_graph = proof->graph;
    ct_flush_notes(cx); /* a generation would take them for its own */
    ct_pipeline_generate(cx, &run);
    return ct_run_client(cx, &run, proof->harvest->bazel, proof->build);
}

/* Bazel reads a registry even with downloads off, so it gets a proxy that leads nowhere. */
static ct_bazel_answer analyse(ct_context *cx, const ct_proof *proof, client_maker *make, ct_own_server *server) {
    ct_bazel_client client = ct_bazel_client_with(cx, make(cx, proof, server), CT_LIST("--keep_going"));
    client.env = ct_env_merge(cx, client.env, ct_downloads_off_env(cx));
    ct_bazel_answer answer =
        ct_build_keeping_lockfile(cx, &client, (ct_bazel_question){"build", .args = proof->args},
                                  ct_path_join(cx, proof->run->workspace.root, CT_LOCKFILE), server->scratch, NULL);
    ct_package_end_use(); /* the next analysis may publish another generation */
    return answer;
}

/* Two output bases, whose own paths may be in their files. */
struct pair {
    const char *bases[2];
    const char *paths[2];
    bool is_same;
};

static void compare_texts(ct_context *cx, void *data) {
    struct pair *pair = data;
    ct_buffer texts[2];
    pair->is_same =
        ct_file_read(cx, pair->paths[0], TEXT_LIMIT, &texts[0]) &&
        ct_file_read(cx, pair->paths[1], TEXT_LIMIT, &texts[1]) &&
        strlen(ct_buffer_text(texts[0])) == texts[0].length &&
        (strstr(ct_buffer_text(texts[1]), CT_NO_PROXY_SCHEME "://") || /* it only records its environment */
         ct_equal(ct_replace(cx, ct_buffer_text(texts[0]), pair->bases[0], pair->bases[1]), ct_buffer_text(texts[1])));
}

/* Adds the paths under `path` that are not the same in both. A symlink leads to what is compared in its own place. */
static void add_differences(ct_context *cx, struct pair pair, const char *path, int depth, ct_list *differences) {
    ct_list names = {0};
    for (size_t i = 0; i < 2; i++) {
        pair.paths[i] = ct_bazel_repository_dir(cx, pair.bases[i], path);
        ct_list_extend(cx, &names, ct_dir_list(cx, pair.paths[i]));
    }
    if ((ct_path_link(cx, pair.paths[0]) && ct_path_link(cx, pair.paths[1])) ||
        ct_equal(ct_path_name(path), "__pycache__") || depth > DEEPEST_FOLDER) {
        return;
    }
    if (ct_path_is_dir(pair.paths[0]) && ct_path_is_dir(pair.paths[1])) {
        names = ct_list_sorted_set(cx, names);
        CT_EACH(name, names) {
            add_differences(cx, pair, ct_path_join(cx, path, name), depth + 1, differences);
        }
    } else if (!ct_file_same_bytes(pair.paths[0], pair.paths[1]) &&
               (ct_try_apart(cx, compare_texts, &pair) != CT_OK || !pair.is_same)) {
        ct_list_add(cx, differences, path);
    }
}

static bool is_fetched(ct_context *cx, const char *output_base, const char *name) {
    return ct_marker_read(cx, output_base, name, &(ct_rule_inputs){0});
}

/* In the repositories whose programs may have failed unseen. Those that describe the machine download nothing. */
static ct_list differences(ct_context *cx, const ct_harvest *harvest, const char *one, const char *other) {
    ct_list suspects = ct_harvest_suspects(cx, harvest), paths = {0};
    CT_EACH(name, suspects) {
        const char *dir = ct_bazel_repository_dir(cx, other, name);
        if (!strstr(name, "local_config_") && !ct_path_link(cx, dir) && is_fetched(cx, other, name) &&
            is_fetched(cx, one, name)) {
            add_differences(cx, (struct pair){.bases = {one, other}}, name, 0, &paths);
        }
    }
    return paths;
}

/* A file that differs between two analyses with downloads off holds a date or the like, and says nothing of the
 * network. */
static bool add_silent_downloaders(ct_context *cx, const ct_proof *proof, client_maker *make,
                                   const ct_own_server *first) {
    ct_harvest *harvest = proof->harvest;
    ct_list changed = differences(cx, harvest, harvest->output_base, first->output_base);
    if (!changed.count) {
        return false;
    }
    ct_own_server *second = ct_own_server_make(cx, proof->run->request->invocation.env);
    analyse(cx, proof, make, second);
    ct_own_server_stop(second);
    ct_list unsteady = differences(cx, harvest, first->output_base, second->output_base);
    ct_map is_unsteady = {0};
    CT_EACH(path, unsteady) {
        ct_map_add_key(cx, &is_unsteady, path);
    }
    bool has_added = false;
    CT_EACH(path, changed) {
        const char *name = ct_copy(cx, path, strcspn(path, "/"));
        /* An analysis that fails may not get as far as this repository. */
        bool is_steady = is_fetched(cx, second->output_base, name) && !ct_map_get(&is_unsteady, path);
        has_added |= is_steady && ct_harvest_snapshot(cx, harvest, name, true);
    }
    return has_added;
}

static bool add_failed_downloaders(ct_context *cx, ct_harvest *harvest, const ct_bazel_errors *errors) {
    ct_list suspects = ct_harvest_suspects(cx, harvest);
    bool has_added = false;
    CT_EACH_ITEM(ct_failed_fetch, failure, errors->failed_fetches) {
        has_added |=
            ct_list_has(suspects, failure->canonical) && ct_harvest_snapshot(cx, harvest, failure->canonical, true);
    }
    return has_added;
}

/* A program's failure may stop its rule, or pass unseen until a file is missed. */
static bool add_downloaders(ct_context *cx, const ct_proof *proof, client_maker *make, const ct_own_server *server,
                            const ct_bazel_answer *answer) {
    return add_failed_downloaders(cx, proof->harvest, &answer->errors) ||
           add_silent_downloaders(cx, proof, make, server);
}

/* No snapshot can stand in for an extension, and nothing shows what its program would have downloaded. */
static const char *extension_with_downloader(const ct_harvest *harvest) {
    CT_EACH_ITEM(ct_rule_event, event, harvest->events) {
        const char *program = event->command.count ? ct_path_name(event->command.items[0]) : NULL;
        if (program && !event->is_repository &&
            (ct_rule_event_uses_network(event) || ct_list_has(CT_LIST("curl", "wget"), program))) {
            return event->owner;
        }
    }
    return NULL;
}

void ct_bundle_prove(ct_context *cx, const ct_proof *proof) {
    ct_harvest *harvest = proof->harvest;
    const char *bundle = harvest->store->dir, *extension = extension_with_downloader(harvest);
    if (extension) {
        ct_fail(cx, CT_FAILED,
                "%s is not enough for a build with downloads off\n  the %s runs a program that downloads\n"
                "  keep its result in the project's " CT_LOCKFILE ", which an ordinary build writes, and fetch again",
                bundle, extension);
    }
    fputs("crosstie: proving the bundle, with downloads off\n", stderr);
    ct_own_server *server = ct_own_server_make(cx, proof->run->request->invocation.env);
    for (;;) {
        ct_bazel_answer answer = analyse(cx, proof, packagers_client, server);
        bool has_added = add_downloaders(cx, proof, packagers_client, server, &answer);
        if (!has_added && answer.succeeded) {
            return;
        }
        if (!has_added && ct_harvest_suspects(cx, harvest).count) {
            ct_bazel_answer direct = analyse(cx, proof, direct_client, server);
            has_added = add_downloaders(cx, proof, direct_client, server, &direct);
        }
        if (!has_added) {
            fputs(ct_quote_terminal(cx, answer.log), stderr);
            ct_fail(cx, CT_FAILED,
                    "%s is not enough for a build with downloads off\n  the error of that build is above\n"
                    "  supply what it names through repositories.site or repositories.sources, and fetch again",
                    bundle);
        }
        ct_bundle_writer_save(cx, harvest->store);
        fputs("crosstie: proving it again, with snapshots of the repositories whose programs download\n", stderr);
    }
}
