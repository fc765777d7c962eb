#include "fetch/harvest.h"

#include "base/file.h"
#include "base/path.h"
#include "base/secret.h"
#include "bundle/url.h"
#include "fetch/credentials.h"

enum { MARKER_LIMIT = 64 * CT_MIB };

/* git, ssh and their like can reach another machine without a proxy, so the proof would not show that they do. */
static bool is_network_command(ct_list command) {
    const char *program = ct_path_name(command.items[0]);
    if (ct_equal(program, "git")) {
        return ct_list_has(command, "fetch") || ct_list_has(command, "clone");
    }
    return ct_list_has(CT_LIST("ssh", "scp", "sftp", "rsync", "svn", "hg", "p4"), program) &&
           !ct_list_has(command, "--version");
}

static bool escapes_cache(const ct_rule_event *event) {
    return event->command.count ? is_network_command(event->command) : !event->file_name;
}

static const char *external(ct_context *cx, const ct_harvest *harvest, const char *name) {
    return CT_CONCAT(cx, harvest->output_base, "/external/", name);
}

/* False if Bazel has not finished fetching the repository. */
static bool read_marker(ct_context *cx, const ct_harvest *harvest, const char *repository, ct_rule_inputs *inputs) {
    ct_buffer text;
    if (!ct_file_read(cx, external(cx, harvest, CT_CONCAT(cx, "@", repository, ".marker")), MARKER_LIMIT, &text)) {
        return false;
    }
    ct_marker_parse(cx, ct_buffer_text(text), inputs);
    return true;
}

static ct_fingerprint *declare(ct_context *cx, const ct_harvest *harvest, const char *only, ct_rule_inputs inputs) {
    ct_fingerprint *fingerprint = CT_NEW(cx, ct_fingerprint);
    *fingerprint = (ct_fingerprint){
        .only = only,
        .files = ct_list_sorted_set(cx, inputs.files),
        .variables = ct_list_sorted_set(cx, inputs.variables),
    };
    fingerprint->digest = ct_fingerprint_digest(cx, harvest->project, fingerprint);
    return fingerprint;
}

/* Any repository may write a .bzl file that declares others, as a pip hub does from the Python version and the
 * requirements. By Bazel's convention those named local_config_* describe the machine instead. */
static const ct_fingerprint *declare_whole_project(ct_context *cx, ct_harvest *harvest) {
    if (!harvest->whole_project) {
        ct_rule_inputs inputs = {ct_list_copy(cx, harvest->extension_inputs.files),
                                 ct_list_copy(cx, harvest->extension_inputs.variables)};
        ct_list names = ct_dir_list(cx, external(cx, harvest, ""));
        CT_EACH(name, names) {
            if (!strstr(name, "local_config_")) {
                read_marker(cx, harvest, name, &inputs);
            }
        }
        harvest->whole_project = declare(cx, harvest, NULL, inputs);
    }
    return harvest->whole_project;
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

static bool add_snapshot(ct_context *cx, ct_harvest *harvest, const char *repository, const char *platform) {
    ct_rule_inputs inputs = {0};
    if (ct_map_get(&harvest->taken, repository) || !read_marker(cx, harvest, repository, &inputs)) {
        return false;
    }
    ct_map_add_key(cx, &harvest->taken, repository);
    ct_bundle_snapshot snapshot = {.repository = repository, .platform = platform};
    if (strpbrk(repository, "~+") || ct_bazel_has(harvest->bazel, CT_BAZEL_LACKS_WORKSPACE)) {
        snapshot.bazel = ct_format(cx, "%d", harvest->bazel.major);
    }
    CT_EACH_ITEM(ct_rule_event, event, harvest->events) {
        if (ct_equal(event->owner, repository)) {
            ct_list_extend(cx, &snapshot.urls, urls_of(cx, event, NULL));
        }
    }
    const char *only = ct_fingerprint_only(cx, harvest->project, repository, snapshot.urls);
    ct_snapshot_source source = {
        .repository = repository,
        .from = external(cx, harvest, repository),
        .places = CT_LIST(harvest->output_base, harvest->project->root),
        .credentials = ct_credential_spellings(cx),
    };
    ct_bundle_writer_add_snapshot(cx, harvest->store, &source, snapshot,
                                  only ? declare(cx, harvest, only, inputs) : declare_whole_project(cx, harvest));
    return true;
}

static void add_download(ct_context *cx, const ct_harvest *harvest, const ct_rule_event *event) {
    ct_bundle_file *file = ct_bundle_writer_add_file(cx, harvest->store, event->file_name);
    if (!file) {
        return; /* a download that the rule allowed to fail */
    }
    ct_list credentials = {0};
    ct_list_extend(cx, &file->urls, urls_of(cx, event, &credentials));
    ct_list_add(cx, &file->repositories, event->owner);
    /* The ids are hashes of the URLs, so they would let someone guess a password, and no other login would fit. */
    if (!credentials.count) {
        ct_list_extend(cx, &file->canonical_ids, ct_bundle_writer_canonical_ids(cx, harvest->store, event->file_name));
    }
    file->any_url |= credentials.count || !ct_bazel_has(harvest->bazel, CT_BAZEL_URLS_AS_IDS);
}

void ct_harvest_downloads(ct_context *cx, ct_harvest *harvest) {
    ct_list credentials = {0};
    CT_EACH_ITEM(ct_rule_event, event, harvest->events) {
        urls_of(cx, event, &credentials);
    }
    credentials = ct_list_unique(cx, credentials);
    CT_EACH(credential, credentials) {
        ct_secret_add(cx, "a URL", credential);
    }
    CT_EACH_ITEM(ct_rule_event, event, harvest->events) {
        if (event->is_repository && escapes_cache(event)) {
            add_snapshot(cx, harvest, event->owner, NULL);
        }
    }
    CT_EACH_ITEM(ct_rule_event, event, harvest->events) {
        if (event->file_name && !ct_map_get(&harvest->taken, event->owner)) {
            add_download(cx, harvest, event);
        }
    }
}

void ct_harvest_registry_file(ct_context *cx, ct_harvest *harvest, const char *url, const char *name) {
    url = ct_url_for_manifest(cx, url, NULL);
    ct_bundle_file *added = ct_bundle_writer_add_file(cx, harvest->store, name);
    if (!added || ct_list_has(added->registry_urls, url)) {
        return;
    }
    for (size_t i = 0; i < harvest->store->manifest.files.count; i++) {
        ct_bundle_file *file = &harvest->store->manifest.files.items[i];
        if (ct_list_has(file->registry_urls, url)) {
            file->registry_urls = ct_list_without(cx, file->registry_urls, url);
            ct_list_add(cx, &file->urls, url);
        }
    }
    ct_list_add(cx, &added->registry_urls, url);
}

bool ct_harvest_failures(ct_context *cx, ct_harvest *harvest, ct_list repositories) {
    bool added = false;
    CT_EACH_ITEM(ct_rule_event, event, harvest->events) {
        if (event->is_repository && event->command.count && ct_list_has(repositories, event->owner)) {
            added |= add_snapshot(cx, harvest, event->owner, harvest->project->platform);
        }
    }
    return added;
}

ct_list ct_harvest_unpinned_extensions(ct_context *cx, const ct_harvest *harvest) {
    ct_list names = {0};
    CT_EACH_ITEM(ct_rule_event, event, harvest->events) {
        if (!event->is_repository && escapes_cache(event)) {
            ct_list_add(cx, &names, event->owner);
        }
    }
    return ct_list_unique(cx, names);
}
