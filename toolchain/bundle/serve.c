#include "bundle/serve.h"

#include <errno.h>

#include "base/env.h"
#include "base/file.h"
#include "base/notes.h"
#include "base/path.h"
#include "bazel/argv.h"
#include "bazel/downloads_off.h"
#include "bazel/url.h"
#include "bundle/extensions.h"
#include "bundle/lockfile.h"
#include "bundle/snapshot.h"
#include "inputs/digest.h"
#include "starlark/label.h"

enum { LOCKFILE_LIMIT = 256 * CT_MIB };

ct_bundle_manifest ct_bundle_read(ct_context *cx, ct_inputs *inputs, const char *dir) {
    const char *path = ct_path_join(cx, dir, CT_MANIFEST_FILE);
    ct_buffer text;
    if (!ct_inputs_is_file(cx, inputs, path)) {
        ct_fail(cx, CT_BAD_INPUT, "%s is not a bundle\n  %s\n  make one with `crosstie fetch DIR TARGETS`", dir,
                ct_inputs_exists(cx, inputs, dir) ? "it has no " CT_MANIFEST_FILE : "there is no such folder");
    }
    if (!ct_inputs_read(cx, inputs, path, CT_MANIFEST_LIMIT, &text)) {
        ct_fail(cx, CT_BAD_INPUT, "cannot read %s\n  %s\n  a manifest must be readable, and have at most 64 MiB", path,
                strerror(errno));
    }
    return ct_bundle_manifest_parse(cx, path, text);
}

const char *ct_bundle_unfinished(ct_context *cx, ct_inputs *inputs, const char *dir) {
    if (!ct_inputs_exists(cx, inputs, ct_path_join(cx, dir, CT_BUNDLE_PARTIAL))) {
        return NULL;
    }
    return ct_format(cx,
                     "the bundle %s may lack downloads\n  the last fetch into it has not finished\n"
                     "  run that fetch again; to give it up, remove " CT_BUNDLE_PARTIAL " from the folder",
                     dir);
}

const char *ct_cache_entry(ct_context *cx, const char *file_name) {
    return CT_CONCAT(cx, "content_addressable/", ct_replace(cx, file_name, "-", "/"));
}

static const char *path_of(ct_context *cx, const ct_bundle_use *use, const ct_bundle_file *file) {
    return CT_CONCAT(cx, use->dir, "/" CT_BUNDLE_FILES "/", file->name);
}

/* Bazel writes to its cache even with downloads off, so it gets one of symlinks and not the bundle itself. */
static void serve_files(ct_context *cx, const ct_bundle_use *use, const char *package_dir, ct_overrides *served) {
    ct_tree cache = {.name = "downloads"};

    ct_tree_add(cx, &cache, "README", CT_TEXT_FILE, "Bazel's repository cache, with links into the bundle.\n");
    CT_EACH_ITEM(ct_bundle_file, file, use->manifest->files) {
        const char *entry = ct_cache_entry(cx, file->name);
        ct_tree_add(cx, &cache, CT_CONCAT(cx, entry, "/file"), CT_SYMLINK, path_of(cx, use, file));
        CT_EACH(id, file->canonical_ids) {
            ct_tree_add(cx, &cache, CT_CONCAT(cx, entry, "/id-", id), CT_TEXT_FILE, "");
        }
    }
    const char *dir = ct_overrides_add_tree(cx, served, package_dir, cache);
    ct_list_add(cx, &served->forced_flags, CT_CONCAT(cx, "--repository_cache=", dir));
    /* Bazel checks each file by its hash. Its URLs depend on the mirrors and logins of whoever fetched it. */
    ct_list_add(cx, &served->flags, "--repo_env=BAZEL_HTTP_RULES_URLS_AS_DEFAULT_CANONICAL_ID=0");
    if (ct_bazel_has(use->bazel, CT_BAZEL_CONTENTS_CACHE)) {
        ct_list_add(cx, &served->forced_flags, "--repo_contents_cache=");
    }
}

/* With every hash in its lockfile, Bazel takes the registry's files from the cache. That is better than our copy of
 * the registry, under which it would drop those hashes from the lockfile. */
static bool lockfile_suffices(ct_context *cx, const ct_bundle_use *use) {
    ct_buffer text;
    const char *path = ct_path_join(cx, use->project.root, CT_LOCKFILE);
    if (!use->reads_lockfile || !ct_bazel_has(use->bazel, CT_BAZEL_LOCKS_REGISTRY_FILES) ||
        !ct_inputs_read(cx, use->project.inputs, path, LOCKFILE_LIMIT, &text)) {
        return false;
    }
    ct_lockfile lockfile = ct_lockfile_parse(cx, ct_buffer_text(text));
    ct_map locked = {0};
    CT_EACH(url, lockfile.registry_urls) {
        ct_map_add_key(cx, &locked, ct_url_for_manifest(cx, url, NULL));
    }
    size_t count = 0;
    CT_EACH_ITEM(ct_bundle_file, file, use->manifest->files) {
        CT_EACH(url, file->registry_urls) {
            if (!ct_map_get(&locked, url)) {
                return false;
            }
            count++;
        }
    }
    return count && count == locked.count && ct_equal(lockfile.version, use->manifest->lockfile_version);
}

static const char *without_last_slashes(ct_context *cx, const char *url, size_t length) {
    while (length && url[length - 1] == '/') {
        length--;
    }
    return ct_copy(cx, url, length);
}

static const char *registry_of(ct_context *cx, const char *url) {
    return without_last_slashes(cx, url, strlen(url) - strlen(ct_url_registry_path(cx, url)));
}

static const char *copy_registry(ct_context *cx, const ct_bundle_use *use, const char *registry,
                                 const char *package_dir, ct_overrides *served) {
    ct_tree copy = {.name = "registry"};
    ct_map paths = {0};
    ct_tree_add(cx, &copy, "README", CT_TEXT_FILE, CT_CONCAT(cx, "What the bundle has of ", registry, "\n"));
    CT_EACH_ITEM(ct_bundle_file, file, use->manifest->files) {
        CT_EACH(url, file->registry_urls) {
            const char *path = ct_url_registry_path(cx, url);
            if (ct_equal(registry_of(cx, url), registry) && ct_map_add_key(cx, &paths, path)) {
                ct_tree_add(cx, &copy, path, CT_SYMLINK, path_of(cx, use, file));
            }
        }
    }
    return ct_url_of_path(cx, ct_overrides_add_tree(cx, served, package_dir, copy));
}

/* Each registry on the network gives way to our copy, in the user's order. A folder stays as it is. */
static void serve_registries(ct_context *cx, const ct_bundle_use *use, const char *package_dir, ct_overrides *served) {
    ct_list registries = {0};
    CT_EACH(url, use->registries) {
        const char *clean = ct_url_for_manifest(cx, url, NULL);
        ct_list_add(cx, &registries, without_last_slashes(cx, clean, strlen(clean)));
    }
    CT_EACH_ITEM(ct_bundle_file, file, use->manifest->files) {
        CT_EACH(url, file->registry_urls) {
            ct_list_add(cx, &registries, registry_of(cx, url));
        }
    }
    if (!registries.count) {
        ct_list_add(cx, &registries, "Bazel's default registry");
    }
    registries = ct_list_unique(cx, registries);
    CT_EACH(registry, registries) {
        const char *url =
            ct_has_prefix(registry, "file:") ? registry : copy_registry(cx, use, registry, package_dir, served);
        ct_list_add(cx, &served->forced_flags, CT_CONCAT(cx, "--registry=", url));
    }
}

static bool is_for_this_bazel(ct_context *cx, const ct_bundle_snapshot *snapshot, ct_bazel_version bazel) {
    return snapshot->bazel ? ct_equal(snapshot->bazel, ct_format(cx, "%d", bazel.major))
                           : !ct_bazel_has(bazel, CT_BAZEL_LACKS_WORKSPACE);
}

static bool can_serve_here(ct_context *cx, const ct_bundle_snapshot *snapshot, const ct_bundle_use *use) {
    return is_for_this_bazel(cx, snapshot, use->bazel) &&
           (!snapshot->platform || ct_equal(snapshot->platform, use->project.platform));
}

/* NAME@ID, for one snapshot and the project as it is now, so that it lapses at the next change. */
static const char *waiver_for(ct_context *cx, const ct_bundle_snapshot *snapshot, const ct_map *digests) {
    const char *now = snapshot->fingerprints.count ? ct_map_get(digests, snapshot->fingerprints.items[0]) : NULL;
    return ct_format(cx, "%s@%.8s", snapshot->repository,
                     ct_digest_text(cx, ct_digest_string(CT_CONCAT(cx, snapshot->name, now ? now : ""))));
}

/* By repository. */
static ct_map choose_snapshots(ct_context *cx, const ct_bundle_use *use, const ct_map *digests) {
    ct_map chosen = {0};
    CT_EACH_ITEM(ct_bundle_snapshot, snapshot, use->manifest->snapshots) {
        bool fits = use->waived.count && ct_list_has(use->waived, waiver_for(cx, snapshot, digests));
        CT_EACH(digest, snapshot->fingerprints) {
            fits |= ct_equal(ct_map_get(digests, digest), digest);
        }
        if (fits && can_serve_here(cx, snapshot, use)) {
            ct_map_set(cx, &chosen, snapshot->repository, snapshot);
        }
    }
    return chosen;
}

/* A module goes by its own name too, and so does what the root module makes. */
static bool is_among(ct_context *cx, const char *repository, ct_list folders) {
    bool has_two_names =
        ct_list_split(cx, repository, "~+").count <= 2 || *repository == '+' || ct_has_prefix(repository, "_main~");
    return ct_env_get(folders, repository) ||
           (has_two_names && ct_env_get(folders, ct_canonical_plain_name(cx, repository)));
}

ct_list ct_bundle_give_way(ct_context *cx, ct_list flags, ct_list others) {
    ct_list folders = ct_bazel_flag_values(cx, others, "--override_repository"), kept = {0};
    ct_list_extend(cx, &folders, ct_bazel_flag_values(cx, others, "--override_module"));
    CT_EACH(flag, flags) {
        const char *value = ct_skip_prefix(flag, "--override_repository=");
        ct_list_add_optional(cx, &kept, value && is_among(cx, ct_pair_name(cx, value), folders) ? NULL : flag);
    }
    return kept;
}

/* Those that fit the project as it is, and that none of its folders replaces. */
static ct_list snapshot_flags(ct_context *cx, const ct_bundle_use *use) {
    ct_map digests = ct_fingerprint_digests(cx, &use->project, use->manifest),
           chosen = choose_snapshots(cx, use, &digests), seen = {0};
    ct_list flags = {0}, stale = {0}, foreign = {0}, waivers = {0};
    CT_EACH_ITEM(ct_bundle_snapshot, snapshot, use->manifest->snapshots) {
        const ct_bundle_snapshot *choice = ct_map_get(&chosen, snapshot->repository);
        if (is_among(cx, snapshot->repository, use->project.folders)) {
            continue;
        }
        if (choice == snapshot) {
            ct_list_add(cx, &flags,
                        ct_format(cx, "--override_repository=%s=%s/" CT_BUNDLE_SNAPSHOTS "/%s/" CT_SNAPSHOT_ROOT,
                                  snapshot->repository, use->dir, snapshot->name));
        } else if (!choice && is_for_this_bazel(cx, snapshot, use->bazel)) {
            ct_list_add(cx, can_serve_here(cx, snapshot, use) ? &stale : &foreign, snapshot->repository);
            ct_list_add_optional(cx, &waivers,
                                 can_serve_here(cx, snapshot, use) && ct_map_add_key(cx, &seen, snapshot->repository)
                                     ? waiver_for(cx, snapshot, &digests)
                                     : NULL);
        }
    }
    if (foreign.count && !stale.count) {
        ct_note(cx,
                "the bundle's snapshot of %s is not used\n"
                "  a program such as pip chose its files for another platform than %s\n"
                "  run `crosstie fetch` on this one too",
                ct_list_join(cx, ct_list_unique(cx, foreign), ", "), use->project.platform);
    }
    if (stale.count) {
        ct_note(cx,
                "the bundle's snapshot of %s is not used\n"
                "  a file, variable or Python that its rule depends on has changed since the fetch\n"
                "  run `crosstie fetch` again; if you know that it still fits, add %s to repositories.waive",
                ct_list_join(cx, ct_list_unique(cx, stale), ", "), ct_list_join(cx, waivers, ", "));
    }
    return flags;
}

static void add_name(ct_context *cx, ct_list *names, const char *repository) {
    if (ct_is_repository_name(repository)) {
        ct_list_add(cx, names, repository);
    }
}

static ct_list names_in(ct_context *cx, const ct_bundle_manifest *manifest) {
    ct_list names = {0};
    CT_EACH_ITEM(ct_bundle_file, file, manifest->files) {
        CT_EACH(repository, file->repositories) {
            add_name(cx, &names, repository);
        }
        CT_EACH(url, file->registry_urls) {
            ct_list parts = ct_list_split(cx, ct_url_registry_path(cx, url), "/");
            ct_list_add_optional(cx, &names, parts.count > 1 ? parts.items[1] : NULL);
        }
    }
    CT_EACH_ITEM(ct_bundle_snapshot, snapshot, manifest->snapshots) {
        add_name(cx, &names, snapshot->repository);
    }
    return ct_list_unique(cx, names);
}

ct_overrides ct_bundle_serve(ct_context *cx, const ct_bundle_use *use, const char *package_dir) {
    ct_overrides served = {.flags = snapshot_flags(cx, use), .names = names_in(cx, use->manifest)};
    serve_files(cx, use, package_dir, &served);
    if (!lockfile_suffices(cx, use)) {
        serve_registries(cx, use, package_dir, &served);
    }
    ct_bundle_serve_extensions(cx, use, package_dir, &served);
    ct_list_extend(cx, &served.flags, ct_downloads_off_flags(cx, use->bazel));
    return served;
}
