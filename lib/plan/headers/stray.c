#include "plan/headers/stray.h"

#include "base/path.h"
#include "model/entry.h"
#include "plan/headers/hide.h"

/* A component knows a setting only by its field's name, such as "cflags". */
static const char *origin_of(ct_context *cx, const ct_compile *compile, const ct_host_dir *dir) {
    for (enum ct_field field = 0; field < CT_FIELD_COUNT; field++) {
        if (ct_equal(dir->origin, ct_field_names[field])) {
            return ct_compilers_origin(ct_entry_with_origins(cx, compile->bin, compile->call->compilers), field);
        }
    }
    return dir->origin;
}

static _Noreturn void reject(ct_context *cx, const ct_compile *compile, const ct_host_dir *dir, const char *family,
                             const char *header, bool was_read) {
    ct_compile_remove_outputs(cx, compile);
    const char *cause =
        ct_format(cx, "the compiler %s adds that folder itself", compile->call->driver->command.items[0]);
    if (dir->origin) {
        cause = ct_format(cx, "%s adds that folder", origin_of(cx, compile, dir));
    }
    if (!was_read) {
        cause = CT_CONCAT(cx, cause, "; the header is hidden there. If the project has its own, add that to deps");
    }
    bool is_llvm = ct_list_has(ct_llvm_families(), family);
    if (is_llvm && ct_has_suffix(family, "-c")) { /* allowing llvm allows llvm-c too */
        family = ct_copy(cx, family, strlen(family) - 2);
    }
    ct_fail(cx, CT_FAILED,
            "%s came from %s, not from this build\n  %s\n"
            "  to use the installed %s on purpose, add %s to headers.allow in crosstie.yaml",
            header, dir->path, cause, is_llvm ? "LLVM" : family, family);
}

/* Most headers are cleared by their spelling alone, which keeps the audit cheap. */
static bool names_a_family(ct_list last_names, const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        CT_EACH(name, last_names) {
            if (slash[1] == *name && ct_path_within(slash + 1, name)) {
                return true;
            }
        }
    }
    return false;
}

/* The innermost include directory that holds a header decides. Returns the part of the path below it, which is
 * empty for a directory of the workspace, or the whole path if no directory holds it. */
static const char *check_header(ct_context *cx, const ct_compile *compile, const ct_include_dirs *dirs,
                                const char *path) {
    for (size_t length = strlen(path); length-- > 0;) {
        const ct_host_dir *dir =
            path[length] == '/' ? ct_include_dirs_find(cx, dirs, ct_copy(cx, path, length + 1)) : NULL;
        if (!dir) {
            continue;
        }
        const char *header = ct_path_normalize(cx, path + length + strspn(path + length, "/"));
        if (ct_path_within(header, "..")) {
            continue;
        }
        if (!dir->path) {
            return "";
        }
        CT_EACH(family, compile->call->compilers->hide) {
            const char *member = ct_path_within(header, family);
            if (member && !ct_family_exempts(family, member)) {
                reject(cx, compile, dir, family, header, true);
            }
        }
        return header;
    }
    return path;
}

/* A directory of the workspace is entered with no path. */
static void learn_dir(ct_context *cx, ct_include_dirs *dirs, const char *path, bool is_host) {
    const char *inode = ct_path_inode(cx, path);
    if (!inode || ct_map_get(&dirs->by_inode, inode)) {
        return;
    }
    ct_host_dir *dir = CT_NEW(cx, ct_host_dir);
    dir->path = is_host ? path : NULL;
    ct_map_set(cx, &dirs->by_inode, inode, dir);
}

static void learn_workspace_dirs(ct_context *cx, ct_include_dirs *dirs) {
    learn_dir(cx, dirs, ".", false);
    CT_EACH_ARG(arg, dirs->workspace) {
        learn_dir(cx, dirs, arg->value, false);
    }
}

/* A site's wrapper may add a directory for this call that it did not add when we asked. */
static void learn_dirs_of_this_call(ct_context *cx, const ct_compile *compile, ct_include_dirs *dirs) {
    ct_list searched = ct_listing_dirs(cx, compile);
    CT_EACH(path, searched) {
        learn_dir(cx, dirs, path, !ct_is_workspace_path(cx, path));
    }
}

static void check_read(ct_context *cx, const ct_compile *compile, ct_include_dirs *dirs, ct_list headers) {
    ct_list last_names = {0};
    ct_map cleared = {0};
    bool asked_compiler = false;
    CT_EACH(family, compile->call->compilers->hide) {
        ct_list_add(cx, &last_names, ct_path_name(family));
    }
    CT_EACH(path, headers) {
        bool may_be_hosts = *path == '/' || strstr(path, "../");
        if (!may_be_hosts || !names_a_family(last_names, path)) {
            continue;
        }
        if (!cleared.count) {
            learn_workspace_dirs(cx, dirs);
        }
        /* The headers of one directory share a verdict, unless a single file is hidden. */
        const char *judged = ct_list_has(last_names, ct_path_name(path)) ? path : ct_path_parent(cx, path);
        if (!ct_map_add_key(cx, &cleared, judged)) {
            continue;
        }
        const char *below = check_header(cx, compile, dirs, path);
        if (asked_compiler || !names_a_family(last_names, below) ||
            ct_is_workspace_path(cx, ct_path_join(cx, ct_path_current(cx), path))) {
            continue;
        }
        asked_compiler = true;
        learn_dirs_of_this_call(cx, compile, dirs);
        check_header(cx, compile, dirs, path);
    }
}

/* With -MG, a header that was not found is listed as the source spelled it. */
static void check_missing(ct_context *cx, const ct_compile *compile, const ct_include_dirs *dirs, const char *spelled) {
    const char *header = ct_path_normalize(cx, spelled);
    if (ct_has_prefix(header, "../")) {
        CT_EACH_ITEM(ct_source, source, compile->call->sources) {
            check_header(cx, compile, dirs, ct_path_join(cx, ct_path_parent(cx, source->path), spelled));
        }
    }
    while (ct_has_prefix(header, "../")) {
        header += 3;
    }
    CT_EACH_HOST_DIR(dir, dirs) {
        CT_EACH(family, dir->hidden) {
            if (ct_path_within(header, family) && ct_path_exists(ct_path_join(cx, dir->path, header))) {
                reject(cx, compile, dir, family, header, false);
            }
        }
    }
}

void ct_stray_check(ct_context *cx, const ct_compile *compile, ct_include_dirs *dirs, ct_list headers) {
    check_read(cx, compile, dirs, headers);
    if (compile->succeeded) {
        return;
    }
    CT_EACH(header, headers) {
        if (!ct_path_exists(header)) {
            check_missing(cx, compile, dirs, header);
        }
    }
}
