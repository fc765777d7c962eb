#include "sample.h"

static ct_bundle_use use_of(ct_harvest *harvest) {
    return (ct_bundle_use){"/bundle", finish_fetch(harvest), *harvest->project, harvest->bazel, .reads_lockfile = true};
}

static const char *flags(ct_bundle_use use) {
    use.project.inputs = CT_NEW(cx, ct_inputs);
    use.project.starlark = CT_NEW(cx, ct_map);
    ct_overrides served = ct_bundle_serve(cx, &use, "/package");
    return ct_overrides_rc_text(cx, &served);
}

static ct_bundle_use with_registry(void) {
    ct_harvest harvest = start_fetch("7.7");
    put_in_cache(&harvest, "sha256-a", "file");
    ct_harvest_file_at(cx, &harvest, "https://r/modules/m/1/MODULE.bazel", "sha256-a", true);
    harvest.store->manifest.lockfile_version = "13";
    return use_of(&harvest);
}

TEST(each_configuration_gets_its_own_snapshot) {
    ct_bundle_use uses[2];
    for (int i = 0; i < 2; i++) {
        ct_harvest harvest = start_fetch("7.7");
        ((ct_project_state *)harvest.project)->env = ct_list_copy(cx, CT_LIST(ct_format(cx, "PIN=%d", i)));
        download(&harvest, "wheel", ct_format(cx, "https://h/%d", i), NULL);
        uses[i] = use_of(&harvest);
    }
    const char *first = uses[0].manifest->snapshots.items[0].name;
    uses[0].manifest = uses[1].manifest;
    ASSERT_HAS(flags(uses[0]), CT_CONCAT(cx, "--override_repository=wheel=/bundle/snapshots/", first, "/..."));
    ASSERT_HAS(flags(uses[1]), "--override_repository=wheel=");
    ASSERT_LACKS(flags(uses[1]), first);
    ASSERT_INT(notes_so_far().count, 0);

    uses[0].project.env = (ct_list){0};
    uses[0].waived = ct_list_copy(cx, CT_LIST("wheel"));
    ASSERT_LACKS(flags(uses[0]), "--override_repository");
    ASSERT_HAS(ct_list_first(notes_so_far()), "snapshot of wheel is not used");
}

TEST(a_waiver_serves_a_snapshot_after_one_change) {
    ct_harvest harvest = start_fetch("7.7");
    download(&harvest, "lib", "https://h/a", NULL);
    ct_bundle_use use = use_of(&harvest);
    put("project/WORKSPACE", "macro()");
    ASSERT_LACKS(flags(use), "--override_repository");
    const char *waiver = strstr(ct_list_first(notes_so_far()), "lib@");
    use.waived = ct_list_copy(cx, CT_LIST("lib"));
    ASSERT_LACKS(flags(use), "--override_repository");
    use.waived = ct_list_copy(cx, CT_LIST(ct_copy(cx, waiver, strcspn(waiver, " "))));
    ASSERT_HAS(flags(use), "--override_repository=lib=");
    put("project/WORKSPACE", "other_macro()");
    ASSERT_LACKS(flags(use), "--override_repository");
}

TEST(a_bazel_gets_no_name_that_it_would_refuse) {
    ct_harvest harvest = start_fetch("7.7");
    download(&harvest, "plain", "https://h/a", NULL);
    download(&harvest, "_main~e~made", "https://h/b", NULL);
    ct_bundle_use use = use_of(&harvest);
    ASSERT_LIST(ct_bundle_serve(cx, &use, "/package").names, "_main~e~made|plain");
    use.bazel = ct_bazel_version_parse(cx, "8.7");
    ASSERT_HAS(flags(use), "=plain=");
    ASSERT_LACKS(flags(use), "made");
    use.bazel = ct_bazel_version_parse(cx, "9.0");
    ASSERT_LACKS(flags(use), "--override_repository");
}

static ct_list snapshots_among(ct_list flags) {
    ct_list snapshots = {0};
    CT_EACH(flag, flags) {
        ct_list_add_optional(cx, &snapshots, ct_has_prefix(flag, "--override_repository=") ? flag : NULL);
    }
    return snapshots;
}

TEST(a_snapshot_gives_way_to_any_other_override) {
    ct_harvest harvest = start_fetch("7.7");
    ct_list names = CT_LIST("plain", "fork~", "_main~e~made", "other~~e~fork");
    CT_EACH(name, names) {
        download(&harvest, name, "https://h/a", NULL);
    }
    ct_bundle_use use = use_of(&harvest);
    ct_list all = snapshots_among(ct_bundle_serve(cx, &use, "/package").flags);
    ct_list kept = ct_bundle_give_way(cx, all, CT_LIST("--override_module=fork=/site"));
    ASSERT_INT(kept.count, 3);
    ASSERT_LACKS(ct_list_join(cx, kept, " "), "=fork~=");

    use.project.folders = ct_list_copy(cx, CT_LIST("plain=/mine", "fork=/mine", "made=/mine"));
    kept = snapshots_among(ct_bundle_serve(cx, &use, "/package").flags);
    ASSERT_INT(kept.count, 1);
    ASSERT_HAS(kept.items[0], "=other~~e~fork=");
    ASSERT_INT(notes_so_far().count, 0);
}

TEST(what_a_program_downloaded_serves_only_its_platform) {
    ct_harvest harvest = start_fetch("7.7");
    ((ct_project_state *)harvest.project)->platform = "linux-x86_64";
    download(&harvest, "wheel", "https://h/a", "sha256-a");
    harvest.events.items[0] = (ct_rule_event){"wheel", true, .command = ct_list_copy(cx, CT_LIST("pip"))};
    ASSERT(ct_harvest_snapshot(cx, &harvest, "wheel", true));
    ct_bundle_use use = use_of(&harvest);
    ct_bundle_manifest saved = ct_bundle_read(cx, use.project.inputs, "bundle");
    use.manifest = &saved;
    ASSERT_HAS(flags(use), "=wheel=/bundle/snapshots/wheel-linux-x86_64-");
    use.project.platform = "linux-aarch64";
    ASSERT_LACKS(flags(use), "--override_repository");
    ASSERT_HAS(ct_list_first(notes_so_far()), "another platform than linux-aarch64");
}

TEST(registries_keep_their_order) {
    ct_bundle_use use = with_registry();
    use.registries = ct_list_copy(cx, CT_LIST("file:///first", "https://me:1@r/", "file:///last"));
    ct_list forced = ct_bundle_serve(cx, &use, "/package").forced_flags;
    ASSERT_INT(forced.count, 4);
    ASSERT_TEXT(forced.items[1], "--registry=file:///first");
    ASSERT_HAS(forced.items[2], "--registry=file:///package/.../registry-");
    ASSERT_TEXT(forced.items[3], "--registry=file:///last");
}

TEST(a_whole_lockfile_needs_no_copy_of_the_registry) {
    ct_bundle_use use = with_registry();
    const char *hashes = "\"registryFileHashes\": {\n\"https://r/modules/m/1/MODULE.bazel\": \"a\"\n}}";
    ASSERT_HAS(flags(use), "--registry");
    put("project/MODULE.bazel.lock", CT_CONCAT(cx, "{\"lockFileVersion\": 11,\n", hashes));
    ASSERT_HAS(flags(use), "--registry");
    put("project/MODULE.bazel.lock", CT_CONCAT(cx, "{\"lockFileVersion\": 13,\n", hashes));
    ASSERT_LACKS(flags(use), "--registry");
    use.reads_lockfile = false;
    ASSERT_HAS(flags(use), "--registry");
}
