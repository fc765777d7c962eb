#include "generate/watch_stage.h"

#include "console/say.h"
#include "watch/caches.h"
#include "watch/header_roots.h"
#include "watch/library_roots.h"
#include "watch/python_roots.h"

/* A library that only a .pc file leads to is in none of the folders that the linker searches. */
static ct_roots with_library_dirs(ct_context *cx, ct_inputs *inputs, ct_roots roots, ct_list dirs) {
    ct_list known = {0};
    CT_EACH_ITEM(ct_root, root, roots) {
        ct_list_add_optional(cx, &known, root->kind == CT_LIBRARY_DIR_ROOT ? root->path : NULL);
    }
    CT_EACH(dir, dirs) {
        if (!ct_dirs_have(cx, inputs, known, dir)) {
            ct_list_add(cx, &known, dir);
            CT_PUSH(cx, &roots, (ct_root){.kind = CT_LIBRARY_DIR_ROOT, .path = dir});
        }
    }
    return roots;
}

static ct_groups find_roots(ct_context *cx, const ct_probed *probed, const ct_repository_plan *plan) {
    const ct_prober *prober = probed->prober;
    const ct_site *site = probed->site;
    ct_groups groups = {0};
    if (!ct_settings_bool(cx, prober->settings, CT_TARGET_SCOPE, CT_KEY_WATCH, true)) {
        return groups;
    }
    groups.of[CT_TARGET_HEADERS] = ct_header_roots(cx, prober, &site->target);
    groups.of[CT_TARGET_LIBRARIES] = with_library_dirs(cx, prober->inputs, ct_library_roots(cx, prober, &site->target),
                                                       plan->library_dirs[CT_TARGET]);
    groups.of[CT_EXEC_HEADERS] = ct_header_roots(cx, prober, &site->exec);
    groups.of[CT_EXEC_LIBRARIES] =
        with_library_dirs(cx, prober->inputs, ct_library_roots(cx, prober, &site->exec), plan->library_dirs[CT_EXEC]);
    groups.of[CT_PYTHON] = ct_python_roots(cx, prober, &site->pythons);
    return groups;
}

static ct_site_keys compute_keys(ct_context *cx, const ct_run *run, const ct_groups *groups) {
    ct_caches caches = ct_caches_find(cx, &run->workspace, run->request->invocation.env, ct_run_bazel_flags(cx, run));
    /* A repository rule cannot see Bazel's flags. */
    caches.has_remote_cache |= run->request->options.is_repository;
    return ct_site_keys_compute(cx, groups, &caches);
}

ct_site_keys ct_watch_stage(ct_context *cx, const ct_probed *probed, const ct_repository_plan *plan) {
    ct_groups groups = find_roots(cx, probed, plan);
    ct_site_keys keys = compute_keys(cx, probed->run, &groups);
    /* People edit these between two builds, so a repository rule has to know of them too. */
    if (probed->run->request->options.is_repository) {
        CT_EACH(path, keys.source_files) {
            ct_inputs_watch(cx, probed->prober->inputs, path);
        }
    }
    return keys;
}

bool ct_run_keys_hold(ct_context *cx, const ct_run *run) {
    ct_groups_file published;
    if (!ct_groups_file_read(cx, CT_CONCAT(cx, run->workspace.package_dir, "/current/" CT_GROUPS_FILE), &published)) {
        return false;
    }
    ct_site_keys keys = compute_keys(cx, run, &published.groups);
    ct_site_keys_save(cx, &keys, run->workspace.package_dir);
    ct_flush_notes(cx);
    for (enum ct_group group = 0; group < CT_GROUP_COUNT; group++) {
        if (published.keys[group] && !ct_equal(published.keys[group], keys.watched.keys[group])) {
            return false;
        }
    }
    return true;
}

void ct_watch_build_begins(ct_context *cx, const ct_run *run) {
    (void)cx;
    (void)run;
}

bool ct_watch_build_ends(ct_context *cx, const ct_run *run) { return ct_run_keys_hold(cx, run); }
