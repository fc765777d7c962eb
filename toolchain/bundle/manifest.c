#include "bundle/manifest.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/yaml_doc.h"
#include "bazel/url.h"
#include "starlark/label.h"

#define FORMAT "1"
#define HEX "0123456789abcdef"

static bool is_hex(const char *text) { return text && *text && !text[strspn(text, HEX)] && strlen(text) <= 128; }

bool ct_is_bundle_file_name(const char *name) {
    ct_list algorithms = CT_LIST("sha1-", "sha256-", "sha384-", "sha512-", "blake3-");
    CT_EACH(algorithm, algorithms) {
        if (is_hex(ct_skip_prefix(name, algorithm))) {
            return true;
        }
    }
    return false;
}

const char *ct_bundle_origin(ct_context *cx, ct_list repositories, ct_list urls) {
    const char *owner = repositories.count ? ct_list_join(cx, repositories, ", ") : "the registry";
    return urls.count ? ct_format(cx, "it is for %s, from %s", owner, urls.items[0])
                      : ct_format(cx, "it is for %s", owner);
}

/* One file, snapshot or fingerprint: the keys that start with `prefix`. */
struct record {
    ct_yaml_doc *document;
    const char *prefix;
    size_t line;
};

static void require(ct_context *cx, struct record record, bool condition, const char *what) {
    if (!condition) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s:%zu: %s has a bad %s\n  `crosstie fetch` does not write that\n"
                "  restore the file, or fetch into a new folder",
                record.document->path, record.line, record.prefix, what);
    }
}

static ct_list get_list(ct_context *cx, struct record record, const char *field) {
    const ct_yaml_entry *entry = ct_yaml_doc_find(record.document, CT_CONCAT(cx, record.prefix, ".", field));
    return entry ? entry->values : (ct_list){0};
}

static const char *get_text(ct_context *cx, struct record record, const char *field) {
    return ct_list_first(get_list(cx, record, field));
}

static ct_bundle_file read_file(ct_context *cx, struct record record, const char *name) {
    ct_bundle_file file = {
        .name = name,
        .digest = get_text(cx, record, "xxh3"),
        .repositories = get_list(cx, record, "repositories"),
        .urls = get_list(cx, record, "urls"),
        .registry_urls = get_list(cx, record, "registry_urls"),
        .canonical_ids = get_list(cx, record, "canonical_ids"),
        .unpinned_urls = get_list(cx, record, "unpinned_urls"),
    };
    require(cx, record, ct_is_bundle_file_name(name), "name");
    require(cx, record, is_hex(file.digest), "xxh3");
    CT_EACH(id, file.canonical_ids) {
        require(cx, record, is_hex(id), "canonical id");
    }
    CT_EACH(url, file.registry_urls) {
        require(cx, record, ct_url_registry_path(cx, url), "registry URL");
    }
    return file;
}

static ct_bundle_snapshot read_snapshot(ct_context *cx, struct record record, const char *name) {
    ct_bundle_snapshot snapshot = {
        .name = name,
        .repository = get_text(cx, record, "repository"),
        .digest = get_text(cx, record, "xxh3"),
        .bazel = get_text(cx, record, "bazel"),
        .platform = get_text(cx, record, "platform"),
        .urls = get_list(cx, record, "urls"),
        .fingerprints = get_list(cx, record, "fingerprints"),
    };
    require(cx, record, ct_is_repository_name(name), "name");
    require(cx, record, ct_is_repository_name(snapshot.repository), "repository");
    require(cx, record, is_hex(snapshot.digest), "xxh3");
    return snapshot;
}

static void require_inner_paths(ct_context *cx, struct record record, ct_list paths) {
    CT_EACH(path, paths) {
        require(cx, record, ct_path_is_inner(cx, path), "file");
    }
}

static ct_fingerprint read_fingerprint(ct_context *cx, struct record record, const char *digest) {
    ct_fingerprint fingerprint = {
        .digest = digest,
        .only = get_text(cx, record, "only"),
        .files = get_list(cx, record, "files"),
        .listings = get_list(cx, record, "listings"),
        .trees = get_list(cx, record, "trees"),
        .variables = get_list(cx, record, "variables"),
        .programs = get_list(cx, record, "programs"),
        .counts_paths = ct_equal(get_text(cx, record, "counts_paths"), "true"),
    };
    require(cx, record, is_hex(digest), "name");
    require_inner_paths(cx, record, fingerprint.files);
    require_inner_paths(cx, record, fingerprint.listings);
    require_inner_paths(cx, record, fingerprint.trees);
    CT_EACH(program, fingerprint.programs) {
        require(cx, record, ct_has_prefix(program, "python") && !strchr(program, '/'), "program");
    }
    return fingerprint;
}

static ct_bundle_extension read_extension(ct_context *cx, struct record record, const char *name) {
    ct_bundle_extension extension = {name, get_text(cx, record, "repository"), get_text(cx, record, "folder"),
                                     get_list(cx, record, "files")};
    require(cx, record, !extension.repository || ct_is_repository_name(extension.repository), "repository");
    require_inner_paths(cx, record, extension.files);
    return extension;
}

static size_t count_values(const ct_yaml_doc *document) {
    size_t count = 0;
    for (const ct_yaml_entry *entry = document->first; entry; entry = entry->next) {
        count += ct_has_prefix(entry->key, "files.") || ct_has_prefix(entry->key, "snapshots.") ||
                         ct_has_prefix(entry->key, "fingerprints.") || ct_has_prefix(entry->key, "extensions.")
                     ? entry->values.count
                     : 0;
    }
    return count;
}

/* Any first lines of a flat file are valid YAML. An earlier release wrote no count, and its fingerprints last. */
static void require_whole(ct_context *cx, const ct_yaml_doc *document, const ct_bundle_manifest *manifest) {
    const ct_yaml_entry *count = ct_yaml_doc_find(document, "count");
    bool is_whole =
        !count || !count->values.count || count_values(document) >= strtoul(count->values.items[0], NULL, 10);
    CT_EACH_ITEM(ct_bundle_snapshot, snapshot, manifest->snapshots) {
        CT_EACH(digest, snapshot->fingerprints) {
            is_whole &= ct_yaml_doc_find(document, CT_CONCAT(cx, "fingerprints.", digest, ".files")) != NULL;
        }
    }
    if (!is_whole) {
        ct_fail(
            cx, CT_BAD_INPUT,
            "%s is cut short\n  it lacks some of what `crosstie fetch` wrote\n  restore the file, or fetch into a new folder",
            document->path);
    }
}

static void check_format(ct_context *cx, const ct_yaml_doc *document) {
    const ct_yaml_entry *entry = ct_yaml_doc_find(document, "format");
    const char *format = entry ? ct_list_first(entry->values) : NULL;
    if (!format) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s is not a bundle's manifest\n  it has no format\n  name a folder that `crosstie fetch` made",
                document->path);
    }
    if (!ct_equal(format, FORMAT)) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s has format %s\n  this crosstie reads format " FORMAT
                "\n  upgrade crosstie, or fetch into a new folder",
                document->path, format);
    }
}

ct_bundle_manifest ct_bundle_manifest_parse(ct_context *cx, const char *path, ct_buffer text) {
    ct_yaml_doc document = ct_yaml_doc_parse(cx, path, text, CT_BAD_INPUT);
    check_format(cx, &document);
    ct_bundle_manifest manifest = {0};
    ct_map seen = {0};
    for (const ct_yaml_entry *entry = document.first; entry; entry = entry->next) {
        const char *field = strrchr(entry->key, '.'), *name;
        if (ct_equal(entry->key, "lockfile_version")) {
            manifest.lockfile_version = ct_list_first(entry->values);
        }
        if (!field || entry->shape == CT_YAML_MAPPING) {
            continue;
        }
        struct record record = {&document, ct_copy(cx, entry->key, (size_t)(field - entry->key)), entry->line};
        if (!ct_map_add_key(cx, &seen, record.prefix)) {
            continue;
        }
        if ((name = ct_skip_prefix(record.prefix, "files."))) {
            CT_PUSH(cx, &manifest.files, read_file(cx, record, name));
        } else if ((name = ct_skip_prefix(record.prefix, "snapshots."))) {
            CT_PUSH(cx, &manifest.snapshots, read_snapshot(cx, record, name));
        } else if ((name = ct_skip_prefix(record.prefix, "fingerprints."))) {
            CT_PUSH(cx, &manifest.fingerprints, read_fingerprint(cx, record, name));
        } else if ((name = ct_skip_prefix(record.prefix, "extensions."))) {
            CT_PUSH(cx, &manifest.extensions, read_extension(cx, record, name));
        }
    }
    require_whole(cx, &document, &manifest);
    return manifest;
}

static void put_list(ct_context *cx, struct record record, const char *field, ct_list values) {
    values = ct_list_sorted_set(cx, values);
    ct_yaml_doc_add(cx, record.document, CT_CONCAT(cx, record.prefix, ".", field), CT_YAML_SEQUENCE, values);
}

static void put_some(ct_context *cx, struct record record, const char *field, ct_list values) {
    if (values.count) {
        put_list(cx, record, field, values);
    }
}

static void put_text(ct_context *cx, struct record record, const char *field, const char *value) {
    if (value) {
        const char *key = record.prefix ? CT_CONCAT(cx, record.prefix, ".", field) : field;
        ct_yaml_doc_add(cx, record.document, key, CT_YAML_SCALAR, ct_list_copy(cx, CT_LIST(value)));
    }
}

/* Each kind of entry starts with the text that names it. */
static int by_name(const void *a, const void *b) { return strcmp(*(const char *const *)a, *(const char *const *)b); }

static void sort(void *items, size_t count, size_t size) {
    if (count) {
        qsort(items, count, size, by_name);
    }
}

const char *ct_bundle_manifest_text(ct_context *cx, ct_bundle_manifest *manifest) {
    sort(manifest->files.items, manifest->files.count, sizeof(ct_bundle_file));
    sort(manifest->snapshots.items, manifest->snapshots.count, sizeof(ct_bundle_snapshot));
    sort(manifest->fingerprints.items, manifest->fingerprints.count, sizeof(ct_fingerprint));
    ct_yaml_doc document = {0};
    struct record record = {.document = &document};
    sort(manifest->extensions.items, manifest->extensions.count, sizeof(ct_bundle_extension));
    ct_yaml_entry *count =
        ct_yaml_doc_add(cx, &document, "count", CT_YAML_SCALAR, (ct_list){0}); /* first, so that no cut loses it */
    put_text(cx, record, "format", FORMAT);
    put_text(cx, record, "lockfile_version", manifest->lockfile_version);
    CT_EACH_ITEM(ct_bundle_file, file, manifest->files) {
        record.prefix = CT_CONCAT(cx, "files.", file->name);
        put_some(cx, record, "repositories", file->repositories);
        put_some(cx, record, "urls", file->urls);
        put_some(cx, record, "registry_urls", file->registry_urls);
        put_some(cx, record, "canonical_ids", file->canonical_ids);
        put_some(cx, record, "unpinned_urls", file->unpinned_urls);
        put_text(cx, record, "xxh3", file->digest);
    }
    CT_EACH_ITEM(ct_bundle_snapshot, snapshot, manifest->snapshots) {
        record.prefix = CT_CONCAT(cx, "snapshots.", snapshot->name);
        put_text(cx, record, "repository", snapshot->repository);
        put_text(cx, record, "bazel", snapshot->bazel);
        put_text(cx, record, "platform", snapshot->platform);
        put_some(cx, record, "urls", snapshot->urls);
        put_some(cx, record, "fingerprints", snapshot->fingerprints);
        put_text(cx, record, "xxh3", snapshot->digest);
    }
    CT_EACH_ITEM(ct_fingerprint, fingerprint, manifest->fingerprints) {
        record.prefix = CT_CONCAT(cx, "fingerprints.", fingerprint->digest);
        put_text(cx, record, "only", fingerprint->only);
        put_list(cx, record, "files", fingerprint->files);
        put_some(cx, record, "listings", fingerprint->listings);
        put_some(cx, record, "trees", fingerprint->trees);
        put_some(cx, record, "variables", fingerprint->variables);
        put_some(cx, record, "programs", fingerprint->programs);
        put_text(cx, record, "counts_paths", fingerprint->counts_paths ? "true" : NULL);
    }
    CT_EACH_ITEM(ct_bundle_extension, extension, manifest->extensions) {
        record.prefix = CT_CONCAT(cx, "extensions.", extension->name);
        put_text(cx, record, "repository", extension->repository);
        put_text(cx, record, "folder", extension->folder);
        put_list(cx, record, "files", extension->files);
    }
    ct_list_add(cx, &count->values, ct_format(cx, "%zu", count_values(&document)));
    return ct_yaml_doc_text(cx, &document);
}
