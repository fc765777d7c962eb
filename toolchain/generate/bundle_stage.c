#include "generate/bundle_stage.h"

#include "base/env.h"
#include "base/notes.h"
#include "base/path.h"
#include "bazel/argv.h"
#include "bazel/flags_in_force.h"
#include "bundle/verify.h"
#include "package/hooked.h"
#include "probe/machine.h"
#include "settings/repo_config.h"

#define RECORD ".bundle"

static const char *configured_dir(ct_context *cx, const ct_run *run) {
    if (run->purpose == CT_FOR_FETCH) {
        return run->fetched_bundle;
    }
    ct_inputs *inputs = run->request->inputs;
    ct_setting setting = ct_settings_get(cx, &run->settings, inputs, CT_TARGET_SCOPE, &ct_keys[CT_KEY_BUNDLE]);
    const char *dir = ct_list_first(setting.values);
    return dir ? ct_settings_absolute(cx, &run->settings, inputs, setting.origin, dir) : NULL;
}

static ct_list flags_that_matter(ct_context *cx, const ct_run *run) {
    ct_list flags = {0};
    ct_flag_sources sources = ct_run_flags_for(cx, run, ct_run_command(run, "build"));
    ct_found_flags found = ct_flags_find(cx, sources,
                                         CT_LIST("--registry", "--lockfile_mode", "--action_env", "--repo_env",
                                                 "--override_repository", "--override_module"));
    CT_EACH_ITEM(ct_found_flag, flag, found) {
        ct_list_add(cx, &flags, flag->text);
    }
    return flags;
}

ct_list ct_run_bundle_flags(ct_context *cx, const ct_run *run) {
    return configured_dir(cx, run) ? flags_that_matter(cx, run) : (ct_list){0};
}

static ct_list local_folders(ct_context *cx, const ct_run *run, const ct_repo_config *config, ct_list flags) {
    ct_inputs *inputs = run->request->inputs;
    ct_list folders = ct_list_copy(cx, config->sources);
    ct_list overrides = ct_bazel_flag_values(cx, flags, "--override_repository");
    ct_list_extend(cx, &overrides, ct_bazel_flag_values(cx, flags, "--override_module"));
    CT_EACH(entry, overrides) {
        const char *dir = ct_bazel_override_dir(cx, inputs, run->workspace.root, run->request->invocation.env, entry);
        ct_list_add_optional(cx, &folders, dir ? CT_CONCAT(cx, ct_pair_name(cx, entry), "=", dir) : NULL);
    }
    return folders;
}

ct_bundle_use ct_run_bundle_use(ct_context *cx, const ct_run *run, ct_bazel_version bazel, const char *dir,
                                const ct_bundle_manifest *manifest) {
    if (!ct_bazel_has(bazel, CT_BAZEL_TAKES_BUNDLES)) {
        ct_fail(cx, CT_BAD_INPUT,
                "Bazel %s cannot use a bundle\n  that takes Bazel 6.3 or later\n"
                "  use a newer Bazel, or supply the repositories through repositories.sources",
                bazel.text);
    }
    ct_list flags = flags_that_matter(cx, run), modes = ct_bazel_flag_values(cx, flags, "--lockfile_mode");
    ct_repo_config config = ct_repo_config_read(cx, run->request->inputs, &run->settings);
    const ct_machine *here = ct_machine_here(cx);
    return (ct_bundle_use){
        .dir = dir,
        .manifest = manifest,
        .project = {run->request->inputs, run->workspace.root,
                    ct_flags_repository_env(cx, run->request->invocation.env, flags),
                    local_folders(cx, run, &config, flags), here ? CT_CONCAT(cx, here->os, "-", here->cpu) : "unknown",
                    CT_NEW(cx, ct_map), CT_NEW(cx, ct_map), dir},
        .bazel = bazel,
        .registries = ct_bazel_flag_values(cx, flags, "--registry"),
        /* Serving a module in any other way turns the lockfile off. */
        .reads_lockfile = !ct_repo_config_serves(&config) && run->purpose != CT_FOR_LISTING &&
                          !(modes.count && ct_list_has(CT_LIST("off", "refresh"), ct_list_pop(&modes))),
        .waived = config.waived,
        .hook = ct_installed_text(cx, run->request->inputs, run->request->invocation.home, CT_HOOK_PATH),
        .package_path = ct_run_package_path(cx, run),
    };
}

ct_overrides ct_run_serve_bundle(ct_context *cx, const ct_run *run, ct_bazel_version bazel) {
    const char *dir = configured_dir(cx, run);
    if (!dir) {
        return (ct_overrides){0};
    }
    ct_bundle_manifest manifest = ct_bundle_read(cx, run->request->inputs, dir);
    ct_bundle_use use = ct_run_bundle_use(cx, run, bazel, dir, &manifest);
    const char *unfinished = ct_bundle_unfinished(cx, run->request->inputs, dir);
    if (unfinished) {
        ct_note(cx, "%s", unfinished);
    }
    return ct_bundle_serve(cx, &use, run->workspace.package_dir);
}

ct_state ct_run_verify_bundle(ct_context *cx, const ct_run *run) {
    const char *dir = configured_dir(cx, run);
    if (!dir) {
        return (ct_state){0};
    }
    ct_bundle_manifest manifest = ct_bundle_read(cx, run->request->inputs, dir);
    return ct_verify_bundle(cx, dir, &manifest,
                            ct_state_load(cx, ct_path_join(cx, run->workspace.package_dir, RECORD)));
}

void ct_run_save_bundle_digests(ct_context *cx, const ct_run *run, ct_state digests) {
    if (digests.count) {
        ct_state_save(cx, ct_path_join(cx, run->workspace.package_dir, RECORD), digests);
    }
}
