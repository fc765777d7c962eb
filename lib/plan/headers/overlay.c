#include "plan/headers/overlay.h"

#include "base/env.h"
#include "base/path.h"
#include "base/quote.h"
#include "plan/headers/hide.h"

/* An overlay cannot remove a directory, but a file in its place makes all below it missing. */
static void cover(ct_context *cx, ct_list *roots, const char *path) {
    ct_list_add(cx, roots,
                ct_format(cx, "{\"name\": %s, \"type\": \"file\", \"external-contents\": \"/dev/null\"}",
                          ct_quote_string(cx, path)));
}

static void cover_family(ct_context *cx, ct_list *roots, const char *dir, const char *family) {
    const char *path = ct_path_normalize(cx, ct_path_join(cx, dir, family));
    if (!ct_equal(family, "clang")) {
        cover(cx, roots, path);
        return;
    }
    ct_list members = ct_family_members(cx, path, family);
    CT_EACH(member, members) {
        cover(cx, roots, ct_path_join(cx, path, member));
    }
}

/* Under any overlay clang takes the ".." out of paths. That is wrong after a symlink, as in /bin/../lib, so the
 * shortened path is mapped to the real directory. */
static void repair_dot_dot(ct_context *cx, ct_list *roots, const char *dir) {
    if (*dir != '/' || !strstr(dir, "/..")) {
        return;
    }
    const char *shortened = ct_path_normalize(cx, dir), *real = ct_path_real(cx, dir);
    if (real && !ct_path_same(cx, shortened, real)) {
        ct_list_add(cx, roots,
                    ct_format(cx,
                              "{\"name\": %s, \"type\": \"directory-remap\", \"external-contents\": %s, "
                              "\"use-external-name\": false}",
                              ct_quote_string(cx, shortened), ct_quote_string(cx, real)));
    }
}

/* The overlay's name changes with its contents, so ccache may trust it. */
static void allow_in_ccache(ct_context *cx, ct_list *env) {
    const char *sloppiness = ct_env_get(*env, "CCACHE_SLOPPINESS");
    if (ct_env_get(*env, "CCACHE_DIR")) {
        ct_env_set(cx, env, "CCACHE_SLOPPINESS",
                   sloppiness ? CT_CONCAT(cx, "ivfsoverlay,", sloppiness) : "ivfsoverlay");
    }
}

const char *ct_overlay_text(ct_context *cx, const ct_include_dirs *dirs) {
    ct_list roots = {0};
    CT_EACH_HOST_DIR(dir, dirs) {
        CT_EACH(family, dir->hidden) {
            if (!dir->view.path) {
                cover_family(cx, &roots, dir->path, family);
            }
        }
        if (dir->module_map && !dir->view.path) {
            cover(cx, &roots, ct_path_normalize(cx, ct_path_join(cx, dir->path, dir->module_map)));
        }
    }
    if (!roots.count) {
        return NULL;
    }
    CT_EACH_HOST_DIR(dir, dirs) {
        if (!dir->view.path) {
            repair_dot_dot(cx, &roots, dir->path);
        }
    }
    return ct_format(cx, "{\"version\": 0, \"roots\": [\n%s\n]}\n", ct_list_join(cx, ct_list_unique(cx, roots), ",\n"));
}

void ct_overlay_add(ct_context *cx, ct_plan *plan, const ct_include_dirs *dirs, ct_list *flags) {
    const char *text = ct_overlay_text(cx, dirs);
    if (text) {
        CT_ADD(cx, flags, "-ivfsoverlay", ct_shared_files_file(cx, plan, "overlay.yaml", text));
        allow_in_ccache(cx, &plan->env);
    }
}
