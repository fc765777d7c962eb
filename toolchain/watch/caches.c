#include "watch/caches.h"

#include <unistd.h>

#include "base/env.h"
#include "base/path.h"
#include "bazel/argv.h"
#include "plan/plan.h"

/* Bazel's garbage collector removes old files anywhere in a disk cache but in gc/ and tmp/. */
#define DISK_CACHE_TRUST "gc/crosstie"

/* Ours under the XDG base directory that `variable` names, or NULL. */
static const char *xdg_dir(ct_context *cx, ct_list env, const char *variable) {
    const char *base = ct_env_get(env, variable);
    return base && *base == '/' ? ct_path_join(cx, base, "crosstie") : NULL;
}

/* A stat cache describes one machine, so it does not belong in a home that a cluster's nodes share. And package
 * builders give each build a new HOME and TMPDIR. */
static const char *stat_cache_dir(ct_context *cx, ct_list env) {
    const char *dir = xdg_dir(cx, env, "XDG_CACHE_HOME");
    if (!dir) {
        dir = ct_plan_user_dir(cx, CT_LIST("TMPDIR=/var/tmp"));
    }
    return dir ? ct_path_join(cx, dir, "stat-cache") : NULL;
}

const char *ct_caches_state_dir(ct_context *cx, ct_list env) {
    const char *dir = xdg_dir(cx, env, "XDG_STATE_HOME"), *home = ct_env_get(env, "HOME");
    if (!dir && home && *home == '/' && access(home, W_OK) == 0) {
        dir = ct_path_join(cx, home, ".local/state/crosstie");
    }
    if (!dir) {
        dir = ct_plan_user_dir(cx, CT_LIST("TMPDIR=/var/tmp"));
    }
    return dir;
}

/* For Bazel's output bases, which are in the home too, and outlive a package that `git clean` removes. */
static const char *users_trust_dir(ct_context *cx, ct_list env) {
    const char *dir = ct_caches_state_dir(cx, env);
    return dir ? ct_path_join(cx, dir, "builds") : NULL;
}

/* All that are given, since an rc file that only a script around Bazel names may switch between them. An empty value
 * on the command line turns the earlier ones off for certain. */
static ct_list values_of(ct_context *cx, ct_flag_sources flags, const char *name) {
    ct_list values = {0};
    CT_EACH_ITEM(ct_flag_source, source, flags) {
        ct_list given = ct_bazel_flag_values(cx, source->args, name);
        CT_EACH(value, given) {
            if (*value) {
                ct_list_add(cx, &values, value);
            } else if (source->is_command_line) {
                values = (ct_list){0};
            }
        }
    }
    return values;
}

/* NULL for what is no path: from Bazel 9 the flag may be a switch, for a cache that is this user's alone. */
static const char *disk_cache_dir(ct_context *cx, const ct_workspace *workspace, ct_list env, const char *value) {
    if (strchr("-:@", *value) || ct_has_prefix(value, "//") || ct_has_suffix(value, "...") ||
        ct_list_has(CT_LIST("true", "false", "yes", "no", "1", "0"), value)) {
        return NULL;
    }
    return ct_bazel_flag_path(cx, workspace->root, env, value);
}

ct_caches ct_caches_find(ct_context *cx, const ct_workspace *workspace, ct_list env, ct_flag_sources flags) {
    ct_caches caches = {.package_dir = workspace->package_dir, .stat_cache_dir = stat_cache_dir(cx, env)};
    ct_list_add_optional(cx, &caches.trust_dirs, users_trust_dir(cx, env));
    ct_list disk_caches = values_of(cx, flags, "--disk_cache");
    caches.has_shared_cache = disk_caches.count > 0;
    CT_EACH_ITEM(ct_flag_source, source, flags) {
        caches.has_shared_cache |= ct_list_has(source->args, "--disk_cache"); /* from Bazel 9 it may be a switch */
    }
    CT_EACH(value, disk_caches) {
        const char *dir = disk_cache_dir(cx, workspace, env, value);
        if (dir) {
            ct_list_add(cx, &caches.trust_dirs, ct_path_join(cx, dir, DISK_CACHE_TRUST));
        }
    }
    caches.trust_dirs = ct_list_unique(cx, caches.trust_dirs);
    ct_list remote = CT_LIST("--remote_cache", "--remote_http_cache", "--remote_executor");
    CT_EACH(name, remote) {
        caches.has_remote_cache |= values_of(cx, flags, name).count > 0;
    }
    caches.has_shared_cache |= caches.has_remote_cache;
    return caches;
}
