#include "fetch/harvest.h"

#include "base/file.h"
#include "base/path.h"
#include "base/secret.h"
#include "bazel/url.h"
#include "fetch/credentials.h"

static const char *external(ct_context *cx, const ct_harvest *harvest, const char *name) {
    return ct_bazel_repository_dir(cx, harvest->output_base, name);
}

static ct_rule_events events_of(const ct_harvest *harvest, const char *owner) {
    const ct_rule_events *events = ct_map_get(&harvest->by_owner, owner);
    return events ? *events : (ct_rule_events){0};
}

/* Another repository's files follow from its own declaration. `top` stands for the workspace's folder itself. */
static ct_list in_workspace(ct_context *cx, const ct_harvest *harvest, ct_list names, const char *top) {
    ct_list paths = {0};
    CT_EACH(name, names) {
        const char *path = ct_has_prefix(name, "//") ? name + 2 : ct_path_within(name, harvest->project->root);
        path = path && !*path ? top : path;
        ct_list_add_optional(cx, &paths, path && ct_path_is_inner(cx, path) ? path : NULL);
    }
    return ct_list_sorted_set(cx, paths);
}

static ct_fingerprint *declare(ct_context *cx, const ct_harvest *harvest, const char *only, ct_rule_inputs inputs,
                               ct_list programs) {
    ct_fingerprint *fingerprint = CT_NEW(cx, ct_fingerprint);
    *fingerprint = (ct_fingerprint){.only = only,
                                    .files = in_workspace(cx, harvest, inputs.files, NULL),
                                    .listings = in_workspace(cx, harvest, inputs.listings, "."),
                                    .trees = in_workspace(cx, harvest, inputs.trees, "."),
                                    .variables = ct_list_sorted_set(cx, inputs.variables),
                                    .programs = programs,
                                    .counts_paths = true};
    fingerprint->digest = ct_fingerprint_digest(cx, harvest->project, fingerprint);
    return fingerprint;
}

/* Any repository may write a .bzl file that declares others, as a pip hub does from the Python version and the
 * requirements. By Bazel's convention those named local_config_* describe the machine instead. */
static const ct_fingerprint *declare_whole_project(ct_context *cx, ct_harvest *harvest, ct_list programs) {
    if (!harvest->whole_project) {
        harvest->whole_project = CT_NEW(cx, ct_rule_inputs);
        ct_rule_inputs_extend(cx, harvest->whole_project, harvest->extension_inputs);
        ct_list names = ct_dir_list(cx, external(cx, harvest, ""));
        CT_EACH(name, names) {
            if (!strstr(name, "local_config_") && !ct_has_suffix(name, "local_jdk")) {
                ct_marker_read(cx, harvest->output_base, name, harvest->whole_project);
            }
        }
    }
    const char *key = ct_list_join(cx, programs, " ");
    if (!ct_map_get(&harvest->fingerprints, key)) {
        ct_map_set(cx, &harvest->fingerprints, key, declare(cx, harvest, NULL, *harvest->whole_project, programs));
    }
    return ct_map_get(&harvest->fingerprints, key);
}

static ct_list urls_of(ct_context *cx, const ct_rule_event *event, ct_list *credentials) {
    ct_list urls = {0};
    CT_EACH(url, event->urls) {
        ct_list_add(cx, &urls, ct_url_for_manifest(cx, url, credentials));
    }
    CT_EACH(word, event->command) {
        if (ct_url_is_remote(word)) {
            ct_list_add(cx, &urls, ct_url_for_manifest(cx, word, credentials));
        }
    }
    return urls;
}

/* The name on PATH of the Python that a command runs. A script or pip runs python3, for all that anyone can see. One
 * that Bazel has fetched follows from its declaration. */
static const char *python_of(ct_context *cx, const ct_harvest *harvest, ct_list command) {
    const char *name = ct_path_name(command.items[0]);
    if (ct_path_within(command.items[0], harvest->output_base) && ct_has_prefix(name, "python")) {
        const char *real = ct_path_real(cx, command.items[0]);
        return real && !ct_path_within(real, harvest->output_base) ? "python3" : NULL;
    }
    if (ct_has_prefix(name, "python")) {
        return name;
    }
    const char *text = ct_list_join(cx, command, " ");
    return !ct_equal(name, "git") &&
                   (strstr(text, "python") || strstr(text, "pip") || strstr(text, ".py") || strstr(text, ".sh"))
               ? "python3"
               : NULL;
}

bool ct_harvest_snapshot(ct_context *cx, ct_harvest *harvest, const char *repository, bool is_by_program) {
    ct_rule_inputs inputs = {0};
    if (ct_map_get(&harvest->taken, repository) || ct_path_link(cx, external(cx, harvest, repository)) ||
        !ct_marker_read(cx, harvest->output_base, repository, &inputs)) {
        return false;
    }
    ct_map_add_key(cx, &harvest->taken, repository);
    ct_bundle_snapshot snapshot = {.repository = repository,
                                   .platform = is_by_program ? harvest->project->platform : NULL};
    if (strpbrk(repository, "~+") || ct_bazel_has(harvest->bazel, CT_BAZEL_LACKS_WORKSPACE)) {
        snapshot.bazel = ct_format(cx, "%d", harvest->bazel.major);
    }
    ct_rule_events events = events_of(harvest, repository);
    ct_list programs = {0};
    CT_EACH_ITEM(ct_rule_event, event, events) {
        ct_list_extend(cx, &snapshot.urls, urls_of(cx, event, NULL));
        ct_list_add_optional(cx, &programs, event->command.count ? python_of(cx, harvest, event->command) : NULL);
    }
    programs = ct_list_sorted_set(cx, programs);
    const char *only = ct_fingerprint_only(cx, harvest->project, repository, snapshot.urls);
    ct_snapshot_source source = {
        .repository = repository,
        .from = external(cx, harvest, repository),
        .places = CT_LIST(harvest->output_base, harvest->project->root),
        .credentials = ct_credential_spellings(cx),
    };
    ct_bundle_writer_add_snapshot(cx, harvest->store, &source, snapshot,
                                  only ? declare(cx, harvest, only, inputs, programs)
                                       : declare_whole_project(cx, harvest, programs));
    return true;
}

static void add_download(ct_context *cx, const ct_harvest *harvest, const ct_rule_event *event) {
    ct_bundle_file *file = ct_bundle_writer_add_file(cx, harvest->store, event->hash);
    if (!file) {
        return; /* a download that the rule allowed to fail */
    }
    ct_list credentials = {0};
    ct_list_extend(cx, &file->urls, urls_of(cx, event, &credentials));
    ct_list_add(cx, &file->repositories, event->owner);
    /* The ids are hashes of the URLs, so they would let someone guess a password, and no other login would fit. */
    if (!credentials.count) {
        ct_list_extend(cx, &file->canonical_ids, ct_bundle_writer_canonical_ids(cx, harvest->store, event->hash));
    }
}

static bool is_pinned(const ct_rule_event *event) { return event->hash && ct_is_bundle_file_name(event->hash); }

static void sort_by_owner(ct_context *cx, ct_harvest *harvest) {
    CT_EACH_ITEM(ct_rule_event, event, harvest->events) {
        ct_rule_events *events = ct_map_get(&harvest->by_owner, event->owner);
        if (!events) {
            events = CT_NEW(cx, ct_rule_events);
            ct_map_set(cx, &harvest->by_owner, event->owner, events);
        }
        CT_PUSH(cx, events, *event);
    }
}

void ct_harvest_downloads(ct_context *cx, ct_harvest *harvest) {
    ct_list credentials = {0};
    harvest->store->digests_now = ct_fingerprint_digests(cx, harvest->project, &harvest->store->manifest);
    sort_by_owner(cx, harvest);
    CT_EACH_ITEM(ct_rule_event, event, harvest->events) {
        urls_of(cx, event, &credentials);
    }
    credentials = ct_list_unique(cx, credentials);
    CT_EACH(credential, credentials) {
        ct_secret_add(cx, "a URL", credential);
    }
    CT_EACH_ITEM(ct_rule_event, event, harvest->events) {
        if (event->is_repository && ct_rule_event_uses_network(event) && !is_pinned(event)) {
            ct_harvest_snapshot(cx, harvest, event->owner, false);
        }
    }
    CT_EACH_ITEM(ct_rule_event, event, harvest->events) {
        if (is_pinned(event) && !ct_map_get(&harvest->taken, event->owner)) {
            add_download(cx, harvest, event);
        }
    }
}

void ct_harvest_file_at(ct_context *cx, ct_harvest *harvest, const char *url, const char *name, bool is_of_registry) {
    url = ct_url_for_manifest(cx, url, NULL);
    ct_bundle_file *added = ct_bundle_writer_add_file(cx, harvest->store, name);
    if (!added || ct_list_has(is_of_registry ? added->registry_urls : added->unpinned_urls, url)) {
        return;
    }
    for (size_t i = 0; i < harvest->store->manifest.files.count; i++) {
        ct_bundle_file *file = &harvest->store->manifest.files.items[i];
        ct_list *urls = is_of_registry ? &file->registry_urls : &file->unpinned_urls;
        if (ct_list_has(*urls, url)) {
            *urls = ct_list_without(cx, *urls, url);
            ct_list_add(cx, &file->urls, url);
        }
    }
    ct_list_add(cx, is_of_registry ? &added->registry_urls : &added->unpinned_urls, url);
}

ct_list ct_harvest_suspects(ct_context *cx, const ct_harvest *harvest) {
    ct_list names = {0};
    CT_EACH_ITEM(ct_rule_event, event, harvest->events) {
        if (event->is_repository && event->command.count && !ct_map_get(&harvest->taken, event->owner)) {
            ct_list_add(cx, &names, event->owner);
        }
    }
    return ct_list_sorted_set(cx, names);
}
