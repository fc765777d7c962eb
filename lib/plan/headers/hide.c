#include "plan/headers/hide.h"

#include <ctype.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "cc/include_search.h"

bool ct_family_exempts(const char *family, const char *name) {
    return ct_equal(family, "clang") && isdigit((unsigned char)*name);
}

ct_list ct_family_members(ct_context *cx, const char *path, const char *family) {
    ct_list members = {0}, names = ct_dir_list(cx, path);
    CT_EACH(name, names) {
        if (!ct_family_exempts(family, name)) {
            ct_list_add(cx, &members, name);
        }
    }
    return members;
}

static ct_list families_in(ct_context *cx, const char *dir, ct_list families) {
    ct_list found = {0}, present = ct_dir_filter(cx, dir, families);
    CT_EACH(family, present) {
        if (!ct_equal(family, "clang") || ct_family_members(cx, ct_path_join(cx, dir, family), family).count) {
            ct_list_add(cx, &found, family);
        }
    }
    return found;
}

/* The call's own maps, for paths that start with the view's root. */
static ct_list carry_maps_over(ct_context *cx, const ct_call *call, ct_view view) {
    ct_list maps = {0};
    CT_EACH_ARG(arg, call->args) {
        if (!ct_arg_is(arg, CT_PREFIX_MAP)) {
            continue;
        }
        const char *below_root = ct_skip_prefix(arg->value, view.real_root);
        const char *above_root = ct_skip_prefix(view.real_root, ct_pair_name(cx, arg->value));
        if (below_root) {
            ct_list_add(cx, &maps, CT_CONCAT(cx, arg->option->name, view.root, below_root));
        } else if (above_root) {
            ct_list_add(cx, &maps,
                        CT_CONCAT(cx, arg->option->name, view.root, "=", ct_pair_value(arg->value), above_root));
        }
    }
    return maps;
}

static bool has_flag_starting(const ct_call *call, enum ct_meaning meaning, const char *prefix) {
    CT_EACH_ARG(arg, call->args) {
        if (ct_arg_is(arg, meaning) && ct_has_prefix(arg->text, prefix)) {
            return true;
        }
    }
    return false;
}

/* Objects name the real directory, or what the call's own maps make of that. */
static void add_prefix_maps(ct_context *cx, const ct_call *call, ct_view view, ct_list *flags) {
    ct_list options = {0}, carried = carry_maps_over(cx, call, view);
    /* With gcc a file map beats a macro map wherever it stands, so ours must not be one. */
    if (has_flag_starting(call, CT_PREFIX_MAP, "-fmacro-prefix-map=")) {
        CT_ADD(cx, &options, "-fdebug-prefix-map=", "-fmacro-prefix-map=");
    } else if (ct_driver_has(call->driver, CT_TRAIT_PREFIX_MAP)) {
        ct_list_add(cx, &options, "-ffile-prefix-map=");
    } else {
        ct_list_add(cx, &options, "-fdebug-prefix-map=");
    }
    /* Of two maps for one path gcc takes the last, and clang often the first. So the call's go on both sides. */
    if (*view.real_root) {
        ct_list_extend(cx, flags, carried);
    }
    CT_EACH(option, options) {
        ct_list_add(cx, flags, CT_CONCAT(cx, option, view.root, "=", view.real_root));
    }
    ct_list_extend(cx, flags, carried);
}

static bool gets_an_overlay(const ct_call *call, const ct_host_dir *dir) {
    if (!ct_driver_is_clang(call->driver)) {
        return false;
    }
    /* Sanitizers record paths that no prefix map reaches, so a view's would stay in the object. */
    return ct_dir_is_added_by_driver(dir) || (*dir->path == '/' && has_flag_starting(call, CT_OTHER, "-fsanitize="));
}

/* An installed LLVM has a module map beside llvm/. Under -fmodules clang reads it for any header of that directory, and
 * fails when what it lists is missing. Without it, the other headers there are included as text. */
static const char *module_map_of_hidden(ct_context *cx, const ct_call *call, const ct_host_dir *dir) {
    static const char name[] = "module.modulemap";
    bool reads_maps = ct_args_have(call->args, "-fmodules") || ct_args_have(call->args, "-fimplicit-module-maps");
    ct_buffer text;
    if (!reads_maps || !ct_file_read(cx, ct_path_join(cx, dir->path, name), CT_MIB, &text)) {
        return NULL;
    }
    CT_EACH(family, dir->hidden) {
        if (strstr(text.data, CT_CONCAT(cx, "\"", family, "/")) ||
            strstr(text.data, CT_CONCAT(cx, "\"", family, "\""))) {
            return name;
        }
    }
    return NULL;
}

/* CPATH and its kin must name each directory as our flags do. A builtin one has to leave them: there it would
 * be searched ahead of the C++ library. */
static void rewrite_variables(ct_context *cx, ct_plan *plan, const ct_include_dirs *dirs) {
    ct_list names = ct_include_variables();
    CT_EACH(name, names) {
        ct_list paths = ct_env_dirs(cx, plan->env, name), rewritten = {0};
        CT_EACH(path, paths) {
            const ct_host_dir *dir = ct_include_dirs_find(cx, dirs, path);
            if (!dir) {
                ct_list_add(cx, &rewritten, path);
            } else if (!ct_dir_keeps_its_place(dir)) {
                ct_list_add(cx, &rewritten, ct_dir_searched_path(dir));
            }
        }
        if (paths.count) {
            ct_env_set_dirs(cx, &plan->env, name, rewritten);
        }
    }
}

void ct_hide_find(ct_context *cx, const ct_call *call, ct_host_dir *dir) {
    dir->hidden = families_in(cx, dir->path, call->compilers->hide);
    dir->module_map = dir->hidden.count ? module_map_of_hidden(cx, call, dir) : NULL;
}

ct_list ct_hide_families(ct_context *cx, ct_plan *plan, const ct_call *call, ct_include_dirs *dirs) {
    ct_list maps = {0};
    CT_EACH_HOST_DIR(dir, dirs) {
        ct_hide_find(cx, call, dir);
        if (!dir->hidden.count) {
            continue;
        }
        dirs->hides = true;
        ct_plan_note(cx, plan, "hides %s in %s: headers.hide has it and headers.allow does not",
                     ct_list_join(cx, dir->hidden, ", "), dir->path);
        if (gets_an_overlay(call, dir)) {
            continue;
        }
        ct_list left_out = ct_list_copy(cx, dir->hidden);
        ct_list_add_optional(cx, &left_out, dir->module_map);
        dir->view = ct_shared_files_view(cx, plan, dir->path, left_out);
        add_prefix_maps(cx, call, dir->view, &maps);
    }
    if (dirs->hides || dirs->names_compilers) {
        rewrite_variables(cx, plan, dirs);
    }
    return maps;
}
