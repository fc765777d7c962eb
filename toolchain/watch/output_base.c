#include "watch/output_base.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "bazel/argv.h"

/* The path that a startup option has in the end, or NULL. */
static const char *path_option(ct_context *cx, const char *workspace_root, ct_list options, const char *name,
                               ct_list env) {
    ct_list values = ct_bazel_flag_values(cx, options, name);
    const char *value = values.count ? ct_list_pop(&values) : "";
    return *value ? ct_bazel_flag_path(cx, workspace_root, env, value) : NULL;
}

static const char *behind_symlink(ct_context *cx, const char *workspace_root) {
    const char *outputs = ct_path_link(cx, ct_path_join(cx, workspace_root, "bazel-out"));
    const char *end = outputs ? strstr(outputs, "/execroot/") : NULL;
    return end ? ct_copy(cx, outputs, (size_t)(end - outputs)) : NULL;
}

/* Bazel writes the workspace's path into this file of each output base. */
static void add_under_user_root(ct_context *cx, const char *workspace_root, const char *user_root, ct_list *bases) {
    ct_list names = ct_dir_list(cx, user_root);
    CT_EACH(name, names) {
        const char *base = ct_path_join(cx, user_root, name);
        ct_buffer owner;
        if (ct_file_read(cx, ct_path_join(cx, base, "DO_NOT_BUILD_HERE"), CT_MIB, &owner) &&
            ct_equal(owner.data, workspace_root)) {
            ct_list_add(cx, bases, base);
        }
    }
}

/* Which of these holds the user roots depends on the system and on Bazel's version. */
static ct_list usual_parents(ct_context *cx, ct_list env) {
    const char *cache = ct_env_get(env, "XDG_CACHE_HOME"), *home = ct_env_get(env, "HOME");
    ct_list dirs = {0};
    ct_list_add_optional(cx, &dirs, ct_env_get(env, "TEST_TMPDIR"));
    ct_list_add_optional(cx, &dirs, cache ? ct_path_join(cx, cache, "bazel") : NULL);
    if (home) {
        CT_ADD(cx, &dirs, ct_path_join(cx, home, ".cache/bazel"), ct_path_join(cx, home, "Library/Caches/bazel"));
    }
    ct_list_add(cx, &dirs, "/private/var/tmp");
    return dirs;
}

static void add_in_usual_dirs(ct_context *cx, const char *workspace_root, ct_list env, ct_list *bases) {
    ct_list parents = usual_parents(cx, env);
    CT_EACH(parent, parents) {
        ct_list names = ct_dir_list(cx, parent);
        CT_EACH(name, names) {
            if (ct_has_prefix(name, "_bazel_")) {
                add_under_user_root(cx, workspace_root, ct_path_join(cx, parent, name), bases);
            }
        }
    }
}

ct_list ct_output_bases(ct_context *cx, const char *workspace_root, const ct_rc *rc, ct_list startup, ct_list env) {
    ct_list options = {0};
    CT_EACH_ITEM(ct_rc_line, line, *rc) {
        if (ct_equal(line->args.items[0], "startup")) {
            ct_list_extend(cx, &options, line->args);
        }
    }
    ct_list_extend(cx, &options, startup);
    const char *base = path_option(cx, workspace_root, options, "--output_base", env);
    if (base) {
        return ct_list_copy(cx, CT_LIST(base));
    }
    ct_list bases = {0};
    ct_list_add_optional(cx, &bases, behind_symlink(cx, workspace_root));
    const char *user_root = path_option(cx, workspace_root, options, "--output_user_root", env);
    if (user_root) {
        add_under_user_root(cx, workspace_root, user_root, &bases);
    } else {
        add_in_usual_dirs(cx, workspace_root, env, &bases);
    }
    return ct_list_unique(cx, bases);
}
