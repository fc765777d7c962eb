#include <sys/stat.h>

#include "base/file.h"
#include "bundle/verify.h"
#include "sample.h"

static const ct_bundle_manifest *manifest;

static void verify(void) { ct_verify_bundle(cx, "bundle", manifest, (ct_state){0}); }

/* Returns the snapshot's root. */
static const char *fill(void) {
    ct_harvest harvest = start_fetch("7.7");
    download(&harvest, "pinned", "https://h/a", "sha256-a");
    download(&harvest, "loose", "https://h/b", NULL);
    manifest = finish_fetch(&harvest);
    verify();
    return CT_CONCAT(cx, "bundle/snapshots/", manifest->snapshots.items[0].name, "/.../");
}

TEST(a_changed_or_missing_file_is_named_with_its_origin) {
    fill();
    put("bundle/files/sha256-a", "other");
    ASSERT_FAILS(verify(), CT_BAD_INPUT, "files/sha256-a has changed\n  it is for pinned, from https://h/a\n");
    ct_tree_remove("bundle/files");
    ASSERT_FAILS(verify(), CT_BAD_INPUT, "files/sha256-a is missing\n  it is for pinned");
}

TEST(any_change_in_a_snapshot_is_named) {
    const char *root = fill(), *word = CT_CONCAT(cx, root, "word"), *extra = CT_CONCAT(cx, root, "extra.h");
    put(extra, "");
    ASSERT_FAILS(verify(), CT_BAD_INPUT, "/extra.h has changed\n  it is for loose, from https://h/b\n");
    ct_tree_remove(extra);
    ct_file_symlink(cx, "../../../../..", extra);
    ASSERT_FAILS(verify(), CT_BAD_INPUT, "/extra.h leads out of its snapshot");
    ct_tree_remove(extra);
    chmod(word, 0755);
    ASSERT_FAILS(verify(), CT_BAD_INPUT, "/word has changed");
    ct_tree_remove(word);
    ASSERT_FAILS(verify(), CT_BAD_INPUT, "/word is missing");
}

TEST(an_unchanged_file_is_not_read_again) {
    fill();
    ct_state digests = ct_verify_bundle(cx, "bundle", manifest, (ct_state){0});
    digests.items[0].items[1] = "another digest";
    ASSERT_FAILS(ct_verify_bundle(cx, "bundle", manifest, digests), CT_BAD_INPUT, "has changed");
}
