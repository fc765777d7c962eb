#include "bundle/sample.h"

static void run(ct_harvest *harvest, const char *repository, const char *command) {
    CT_PUSH(cx, &harvest->events, (ct_rule_event){repository, true, .command = words(command)});
    put(CT_CONCAT(cx, "output/external/", repository, "/word"), "");
    put(CT_CONCAT(cx, "output/external/@", repository, ".marker"), "");
}

static ct_list snapshots(const ct_harvest *harvest) {
    ct_list names = {0};
    CT_EACH_ITEM(ct_bundle_snapshot, snapshot, harvest->store->manifest.snapshots) {
        ct_list_add(cx, &names, snapshot->repository);
    }
    return names;
}

TEST(only_what_escapes_the_cache_gets_a_snapshot) {
    ct_harvest harvest = start_fetch("7.7");
    download(&harvest, "pinned", "https://h/a", "sha256-a");
    download(&harvest, "mixed", "https://h/b", "sha256-b");
    download(&harvest, "mixed", "https://h/c", NULL);
    run(&harvest, "cloned", "/usr/bin/git -c a=b fetch origin");
    run(&harvest, "stamped", "git rev-parse HEAD");
    run(&harvest, "wheel", "python3 install.py");
    ct_harvest_downloads(cx, &harvest);
    ASSERT_LIST(snapshots(&harvest), "mixed|cloned");
    ASSERT_INT(harvest.store->manifest.files.count, 1);

    ASSERT_LIST(ct_harvest_suspects(cx, &harvest), "stamped|wheel");
    ASSERT(ct_harvest_snapshot(cx, &harvest, "wheel", true));
    ASSERT_LIST(snapshots(&harvest), "mixed|cloned|wheel");
    ASSERT(!ct_harvest_snapshot(cx, &harvest, "wheel", true));
}

TEST(no_hash_of_a_url_with_a_login_is_kept) {
    ct_harvest harvest = start_fetch("7.7");
    download(&harvest, "a", "https://h/a", "sha256-a");
    download(&harvest, "b", "https://me:secret@h/b", "sha256-b");
    const ct_bundle_file *files = finish_fetch(&harvest)->files.items;
    ASSERT(files[0].canonical_ids.count == 1);
    ASSERT(files[1].canonical_ids.count == 0);
    ASSERT_LACKS(text_of("bundle/manifest.yaml"), "secret");
}

TEST(a_registry_url_has_one_file) {
    ct_harvest harvest = start_fetch("7.7");
    ct_list names = CT_LIST("sha256-a", "sha256-b");
    CT_EACH(name, names) {
        put_in_cache(&harvest, name, "file");
        ct_harvest_file_at(cx, &harvest, "https://r/bazel_registry.json", name, true);
    }
    const ct_bundle_file *files = finish_fetch(&harvest)->files.items;
    ASSERT_LIST(files[0].registry_urls, "");
    ASSERT_LIST(files[1].registry_urls, "https://r/bazel_registry.json");
}

TEST(a_later_fetch_replaces_a_snapshot_that_has_moved) {
    const ct_bundle_manifest *manifest = NULL;
    for (int day = 0; day < 2; day++) {
        ct_harvest harvest = start_fetch("7.7");
        download(&harvest, "lib", "https://h/latest", NULL);
        put("output/external/lib/word", ct_format(cx, "%d", day));
        manifest = finish_fetch(&harvest);
    }
    ASSERT_INT(manifest->snapshots.count, 1);
    ASSERT_TEXT(text_of(CT_CONCAT(cx, "bundle/snapshots/", manifest->snapshots.items[0].name, "/.../word")), "1");
}
