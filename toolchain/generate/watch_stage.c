#include "generate/watch_stage.h"

#include "base/notes.h"
#include "base/path.h"
#include "console/say.h"
#include "model/names.h"
#include "model/toolchain_file.h"
#include "watch/header_roots.h"
#include "watch/key_flags.h"
#include "watch/library_roots.h"
#include "watch/project_roots.h"
#include "watch/python_roots.h"

/* A .pc file may put any path among a served library's link flags, as in `Libs: ${libdir}/libz.a`. */
static ct_list served_paths(ct_context *cx, const ct_repository_plan *plan) {
    ct_list paths = {0};
    CT_EACH_ITEM(ct_tree, tree, plan->served.trees) {
        CT_EACH_ITEM(ct_item, item, *tree) {
            if (item->kind == CT_TEXT_FILE && ct_has_prefix(ct_path_name(item->path), "BUILD")) {
                ct_list_extend(cx, &paths, ct_starlark_paths(cx, item->content));
            }
        }
    }
    return ct_list_sorted_set(cx, paths);
}

static ct_groups find_roots(ct_context *cx, const ct_probed *probed, const ct_repository_plan *plan) {
    const ct_prober *prober = probed->prober;
    const ct_site *site = probed->site;
    ct_groups groups = {0};
    if (!ct_settings_bool(cx, prober->settings, CT_TARGET_SCOPE, CT_KEY_WATCH, true)) {
        return groups;
    }
    groups.of[CT_TARGET_HEADERS] = ct_header_roots(cx, prober, &site->target);
    groups.of[CT_TARGET_LIBRARIES] = ct_library_roots(cx, prober, &site->target, plan->library_dirs[CT_TARGET]);
    groups.of[CT_EXEC_HEADERS] = ct_header_roots(cx, prober, &site->exec);
    groups.of[CT_EXEC_LIBRARIES] = ct_library_roots(cx, prober, &site->exec, plan->library_dirs[CT_EXEC]);
    groups.of[CT_PYTHON] = ct_python_roots(cx, prober, &site->pythons);
    groups.of[CT_PROGRAMS] = ct_program_roots(cx, prober, &site->pythons);
    ct_list paths = served_paths(cx, plan);
    CT_EACH(path, paths) {
        ct_inputs_exists(cx, prober->inputs, path + 1);
    }
    return ct_groups_with_paths(cx, groups, paths, prober->workspace_root);
}

static bool read_published(ct_context *cx, const ct_run *run, ct_groups_file *published) {
    *published = (ct_groups_file){0};
    return ct_groups_file_read(cx, CT_CONCAT(cx, run->workspace.package_dir, "/current/" CT_GROUPS_FILE), published);
}

/* With the rc lines of `test` under any command, or going from `build` to `test` and back would change the keys. */
static ct_flag_sources flags_with_paths(ct_context *cx, const ct_run *run, ct_flag_sources all) {
    ct_flag_sources for_tests = ct_run_flags_for(cx, run, "test");
    CT_EACH_ITEM(ct_flag_source, source, for_tests) {
        CT_PUSH(cx, &all, *source);
    }
    return all;
}

/* Leaves the keys in the run too, for the look after the build. */
static ct_site_keys compute_keys(ct_context *cx, const ct_run *run, ct_groups groups, const ct_toolchain *toolchain,
                                 ct_list published_flags) {
    ct_flag_sources flags = ct_run_bazel_flags(cx, run);
    ct_rc *rc = CT_NEW(cx, ct_rc);
    *rc = ct_run_rc(cx, run);
    ct_watched_site site = {
        .groups = groups,
        .caches = ct_caches_find(cx, &run->workspace, run->request->invocation.env, flags),
        .toolchain = toolchain,
        .build = {run->workspace.root, flags_with_paths(cx, run, flags), rc,
                  ct_bazel_startup_options(cx, run->bazel_args), run->settings.env},
    };
    ct_site_keys keys = ct_site_keys_compute(cx, &site);
    /* Plain Bazel follows `crosstie generate`, with flags that we do not see. */
    bool may_have_cache = site.caches.has_shared_cache || !run->bazel_args.count;
    if (!run->request->options.is_repository) {
        keys.watched.flags = ct_key_flags(cx, &keys.watched, flags, may_have_cache, published_flags);
    }
    *run->keys = keys;
    return keys;
}

ct_site_keys ct_watch_stage(ct_context *cx, const ct_probed *probed, const ct_repository_plan *plan) {
    ct_groups_file published;
    read_published(cx, probed->run, &published);
    ct_toolchain *toolchain = CT_NEW(cx, ct_toolchain);
    *toolchain = ct_site_toolchain(probed->site, NULL);
    return compute_keys(cx, probed->run, find_roots(cx, probed, plan), toolchain, published.flags);
}

bool ct_run_keys_hold(ct_context *cx, const ct_run *run) {
    ct_groups_file published;
    if (!read_published(cx, run, &published)) {
        return false;
    }
    const ct_toolchain *toolchain =
        ct_toolchain_read(cx, ct_path_join(cx, run->workspace.package_dir, CT_TOOLCHAIN_FILE));
    ct_site_keys keys = compute_keys(cx, run, published.groups, toolchain, published.flags);
    ct_site_keys_save(cx, &keys);
    ct_notes_add(cx, keys.new_layout_notes);
    ct_flush_notes(cx);
    for (enum ct_group group = 0; group < CT_GROUP_COUNT; group++) {
        if (published.keys[group] && !ct_equal(published.keys[group], keys.watched.keys[group])) {
            return false;
        }
    }
    return ct_list_equal(published.flags, keys.watched.flags);
}

/* Any command but these may, such as one that a later Bazel adds. */
static bool may_run_actions(const ct_run *run) {
    return !ct_list_has(CT_LIST("aquery", "canonicalize-flags", "clean", "config", "cquery", "dump", "fetch", "info",
                                "mod", "query", "sync", "vendor"),
                        ct_run_command(run, NULL));
}

void ct_watch_build_begins(ct_context *cx, const ct_run *run) {
    if (may_run_actions(run)) {
        ct_site_keys_begin(cx, run->keys, !run->request->options.is_repository);
    }
}

bool ct_watch_build_ends(ct_context *cx, const ct_run *run) {
    cx->probe_group = 0; /* that group ended when Bazel took over the signals */
    const char *written = may_run_actions(run) ? ct_site_keys_end(cx, run->keys) : NULL;
    if (written) {
        ct_note(
            cx,
            "%s changed during the build\n  the results may mix the old and the new, so no later build will use them\n  %s",
            written,
            run->keys->site.caches.has_remote_cache
                ? "build again, and clear the remote cache: other machines still trust them"
                : "build again, once the site has stopped changing");
    }
    ct_flush_notes(cx);
    return !written;
}
