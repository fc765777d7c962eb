#include "bundle/source_list.h"
#include "unit.h"

static const char *list(const char *format) {
    ct_bundle_manifest manifest = ct_bundle_manifest_parse(
        cx, "manifest.yaml",
        buffer_of("format: 1\nfiles.sha256-12: {xxh3: 1, urls: [\"https://h/${{ a }}'.tgz\", 'https://m/other']}\n"
                  "files.sha512-b: {xxh3: 1, registry_urls: ['https://r/bazel_registry.json']}\n"
                  "files.sha256-c: {xxh3: 1, urls: ['https://h/c?token=<hidden>']}\n"));
    ct_map checksums = {0};
    ct_map_set(cx, &checksums, "sha512-b", "34");
    ASSERT_LIST(ct_source_names(cx, &manifest), "sha256-12|sha512-b");
    ct_source_note_unlisted(cx, &manifest);
    return ct_source_list(cx, format, &manifest, &checksums);
}

TEST(a_url_stays_text_in_a_conda_recipe) {
    ASSERT_HAS(list("conda"),
               "  - url:\n      - \"https://h/%24%7B%7B%20a%20%7D%7D%27.tgz\"\n      - \"https://m/other\"\n"
               "    sha256: \"12\"\n    file_name: sha256-12\n    target_directory: bundle/files\n");
    ASSERT_HAS(ct_list_first(notes_so_far()), "lacks files/sha256-c");
}

TEST(an_easyconfig_gets_a_checksum_for_each_source) {
    ASSERT_HAS(list("easybuild"),
               "'source_urls': ['https://r/'],\n        'download_filename': 'bazel_registry.json',");
    ASSERT_HAS(list("easybuild"), "checksums += [\n    '12',\n    '34',\n]\n");
}

TEST(a_url_stays_text_for_spack_and_nix) {
    ASSERT_HAS(list("spack"), "url=\"https://h/%24%7B%7B%20a%20%7D%7D%27.tgz\",\n        sha256=\"12\",");
    ASSERT_HAS(list("nix"), "urls = [ \"https://h/%24%7B%7B%20a%20%7D%7D%27.tgz\" \"https://m/other\" ];");
    ASSERT_HAS(list("nix"), "sha256 = \"34\";\n  }} $out/files/sha512-b\n");
}

TEST(a_file_that_is_pinned_by_another_hash_gets_its_sha256) {
    put("bundle/files/sha384-a", "");
    ct_bundle_manifest manifest =
        ct_bundle_manifest_parse(cx, "m", buffer_of("format: 1\nfiles.sha384-a: {xxh3: 1, urls: ['https://h/a']}"));
    ct_map checksums = ct_source_checksums(cx, in_scratch("bundle"), &manifest, CT_LIST("PATH=/usr/bin:/bin"));
    ASSERT_HAS(ct_source_list(cx, "conda", &manifest, &checksums),
               "sha256: \"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855\"");
}
