#include "base/file.h"
#include "base/path.h"
#include "bundle/sample.h"

TEST(a_second_fetch_starts_with_what_is_sound) {
    ct_harvest first = start_fetch("7.7");
    download(&first, "a", "https://h/a", "sha256-a");
    download(&first, "b", "https://h/b", "sha256-b");
    finish_fetch(&first);
    const char *manifest = text_of("bundle/manifest.yaml");
    put("bundle/files/sha256-b", "damaged");

    ct_harvest second = start_fetch("7.7");
    ASSERT_HAS(ct_list_first(notes_so_far()), "sha256-b has changed");
    const char *aside = strstr(ct_list_first(notes_so_far()), in_scratch("bundle.changed-"));
    ASSERT(aside);
    ASSERT_TEXT(text_of(CT_CONCAT(cx, aside, "/sha256-b")), "damaged");
    ASSERT_TEXT(text_of("bundle/.partial/cache/content_addressable/sha256/a/file"), "sha256-a");
    ASSERT(!ct_path_exists("bundle/.partial/cache/content_addressable/sha256/b/file"));
    download(&second, "b", "https://h/b", "sha256-b");
    finish_fetch(&second);
    ASSERT_TEXT(text_of("bundle/files/sha256-b"), "sha256-b");
    ASSERT_TEXT(text_of("bundle/manifest.yaml"), manifest);
}

TEST(a_finished_fetch_removes_only_its_own_leftovers) {
    ct_harvest harvest = start_fetch("7.7");
    put("bundle/files/sha256-c", "");
    put("bundle/files/NOTES", "");
    put("bundle/snapshots/old-1/listing", "");
    finish_fetch(&harvest);
    ASSERT_LIST(ct_dir_list(cx, "bundle/files"), "NOTES");
    ASSERT(!ct_path_exists("bundle/snapshots/old-1") && !ct_path_exists("bundle/.partial"));
}

TEST(a_fetch_writes_through_no_symlink) {
    put("bundle/manifest.yaml", "format: 1");
    put("elsewhere/sha256-a", "");
    ct_file_symlink(cx, "../elsewhere", "bundle/files");
    ASSERT_FAILS(start_fetch("7.7"), CT_BAD_INPUT, "bundle/files is a symlink");
}

TEST(a_folder_with_another_manifest_is_left_alone) {
    put("bundle/manifest.yaml", "kind: Pod");
    ASSERT_FAILS(start_fetch("7.7"), CT_BAD_INPUT, "not a bundle's manifest");
    ASSERT_LIST(ct_dir_list(cx, "bundle"), "manifest.yaml");
}
