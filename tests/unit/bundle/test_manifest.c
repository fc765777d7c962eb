#include "bundle/manifest.h"
#include "unit.h"

static ct_bundle_manifest parse(const char *entries) {
    return ct_bundle_manifest_parse(cx, "manifest.yaml", buffer_of(CT_CONCAT(cx, "format: 1\n", entries)));
}

TEST(a_manifest_is_written_in_one_order) {
    ct_bundle_manifest manifest = parse("snapshots.a.b-1.repository: a.b\nsnapshots.a.b-1.xxh3: c\n"
                                        "files.sha256-b.xxh3: 2\nfiles.sha256-b.urls: [z, y, z]\n"
                                        "files.sha256-a.xxh3: 1\nfiles.sha256-a.from_a_later_release: x\n");
    ASSERT_TEXT(ct_bundle_manifest_text(cx, &manifest),
                "count: 6\nformat: 1\nfiles.sha256-a.xxh3: 1\nfiles.sha256-b.urls:\n- y\n- z\nfiles.sha256-b.xxh3: 2\n"
                "snapshots.a.b-1.repository: a.b\nsnapshots.a.b-1.xxh3: c\n");
}

TEST(a_manifest_cannot_lead_out_of_its_bundle) {
    ct_list entries = CT_LIST("files.../../x.xxh3: 1", "files.sha256-a/../../x.xxh3: 1",
                              "files.sha256-a: {xxh3: 1, canonical_ids: [../x]}",
                              "files.sha256-a: {xxh3: 1, registry_urls: ['http://r/modules/../../source.json']}",
                              "snapshots...: {xxh3: 1, repository: a}", "snapshots.a/b: {xxh3: 1, repository: a}",
                              "snapshots.a: {xxh3: 1, repository: 'a=/etc'}", "fingerprints.1.files: [/etc/passwd]",
                              "fingerprints.1.files: [a/../../x]");
    for (volatile size_t i = 0; i < entries.count; i++) {
        ASSERT_FAILS(parse(entries.items[i]), CT_BAD_INPUT, "manifest.yaml:2: ");
    }
}

TEST(a_manifest_of_another_format_is_refused) {
    ASSERT_FAILS(ct_bundle_manifest_parse(cx, "m", buffer_of("format: 2")), CT_BAD_INPUT, "upgrade crosstie");
    ASSERT_FAILS(ct_bundle_manifest_parse(cx, "m", buffer_of("")), CT_BAD_INPUT, "not a bundle's manifest");
}

TEST(a_manifest_that_is_cut_after_any_line_is_refused) {
    ct_bundle_manifest manifest =
        parse("files.sha256-a.xxh3: 1\nfiles.sha256-b: {xxh3: 2, urls: [y, z]}\n"
              "snapshots.s: {repository: s, xxh3: c, fingerprints: [f]}\nfingerprints.f: {files: [a, b]}\n");
    const char *text = ct_bundle_manifest_text(cx, &manifest);
    for (const char *volatile end = strchr(text, '\n'); end[1]; end = strchr(end + 1, '\n')) {
        ASSERT_FAILS(ct_bundle_manifest_parse(cx, "m", buffer_of(ct_copy(cx, text, (size_t)(end + 1 - text)))),
                     CT_BAD_INPUT, "m");
    }
}
