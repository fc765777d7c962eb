#include "generate/staging.h"

#include "base/env.h"
#include "base/notes.h"
#include "base/path.h"
#include "bazel/launch.h"
#include "bazel/url.h"
#include "package/layout.h"
#include "package/rc_writer.h"

static ct_list in_scratch(ct_context *cx, const ct_probed *probed, ct_list flags) {
    const char *from = ct_path_join(cx, probed->run->workspace.package_dir, CT_REPOSITORIES_DIR "/");
    const char *to = ct_path_join(cx, probed->prober->scratch, CT_REPOSITORIES_DIR "/");
    ct_list moved = {0};
    CT_EACH(flag, flags) {
        bool is_url = ct_has_prefix(flag, "--registry=");
        ct_list_add(cx, &moved,
                    is_url ? ct_replace(cx, flag, ct_url_of_path(cx, from), ct_url_of_path(cx, to))
                           : ct_replace(cx, flag, from, to));
    }
    return moved;
}

/* Under other paths Bazel would take the same repositories for new ones, and the next build would analyse again. */
static ct_overrides staged(ct_context *cx, const ct_probed *probed, ct_overrides overrides) {
    bool is_published = true;
    CT_EACH_ITEM(ct_tree, tree, overrides.trees) {
        is_published =
            is_published && ct_tree_is_at(cx, tree, ct_path_join(cx, probed->run->workspace.package_dir, tree->name));
    }
    if (!is_published) {
        ct_overrides_write(cx, &overrides, probed->prober->scratch);
        overrides.flags = in_scratch(cx, probed, overrides.flags);
        overrides.forced_flags = in_scratch(cx, probed, overrides.forced_flags);
        overrides.startup_options = in_scratch(cx, probed, overrides.startup_options);
    }
    return overrides;
}

/* With other startup options than the build's, Bazel would start its server twice. */
static ct_list staged_command(ct_context *cx, const ct_probed *probed, const ct_rc *rc, const ct_overrides *served) {
    const ct_run *run = probed->run;
    size_t mark = ct_notes_mark(cx);
    const char *ours = ct_rc_text(cx, &run->settings, probed->prober->inputs, &run->workspace, probed->site,
                                  probed->bazel, (ct_list){0}, served->forced_flags);
    ours = CT_CONCAT(cx, ours, ct_overrides_rc_text(cx, &(ct_overrides){.startup_options = served->startup_options}));
    ct_notes_take_since(cx, mark); /* the package's own rc file gives them again */
    ct_list command = {0}, startup = ct_bazel_startup_options(cx, run->bazel_args);
    ct_list_add(cx, &command, ct_bazel_find(cx, run->lookup, run->request->options.bazel));
    ct_list_extend(
        cx, &command,
        ct_bazel_startup_with_rc(cx, rc, startup, ours, ct_path_join(cx, probed->prober->scratch, "bazelrc")));
    return command;
}

ct_bazel_client ct_staged_client(ct_context *cx, const ct_probed *probed, const ct_overrides *overrides) {
    const ct_run *run = probed->run;
    ct_overrides served = staged(cx, probed, *overrides);
    ct_rc rc = ct_run_rc(cx, run);

    ct_list flags = ct_flags_for_query(cx, ct_run_repository_flags(cx, run), probed->bazel);
    ct_list_extend(cx, &flags, served.forced_flags);
    ct_list_extend(cx, &flags, served.flags);
    /* Even a query writes MODULE.bazel.lock, unless it is told not to. */
    if (run->server && ct_bazel_has(probed->bazel, CT_BAZEL_HAS_LOCK_FILE)) {
        ct_list_add(cx, &flags, "--lockfile_mode=off");
    }
    ct_bazel_client client = {staged_command(cx, probed, &rc, &served), run->request->invocation.env, flags,
                              .repository_flags = flags};
    if (rc.includes_ours) {
        ct_env_set(cx, &client.env, "BAZELRC", NULL); /* the staged file has those lines too */
    }
    return client;
}
