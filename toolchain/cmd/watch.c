#include "cmd/watch.h"

#include "cmd/report.h"
#include "watch/caches.h"

ct_site_keys ct_run_site_keys(ct_context *cx, const ct_run *run, const ct_groups *groups, ct_list *notes) {
    ct_caches caches = ct_caches_find(cx, &run->workspace, run->request->invocation.env, ct_run_bazel_flags(cx, run));
    /* A repository rule cannot see Bazel's flags. */
    caches.has_remote_cache |= run->request->options.is_repository;
    return ct_site_keys_compute(cx, groups, &caches, notes);
}

bool ct_run_keys_hold(ct_context *cx, const ct_run *run) {
    ct_groups_file published;
    if (!ct_groups_file_read(cx, CT_CONCAT(cx, run->workspace.package_dir, "/current/" CT_GROUPS_FILE), &published)) {
        return false;
    }
    ct_list notes = {0};
    ct_site_keys keys = ct_run_site_keys(cx, run, &published.groups, &notes);
    ct_site_keys_save(cx, &keys, run->workspace.package_dir);
    ct_report_notes(cx, notes);
    for (enum ct_group group = 0; group < CT_GROUP_COUNT; group++) {
        if (published.keys[group] && !ct_equal(published.keys[group], keys.watched.keys[group])) {
            return false;
        }
    }
    return true;
}
