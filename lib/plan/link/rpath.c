#include "plan/link/rpath.h"

#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "cc/elf.h"
#include "cc/linker_args.h"

static void read_linker_arg(ct_context *cx, ct_rpath_check *check, const char *previous, const char *arg) {
    const char *name = arg + ct_has_prefix(arg, "--");
    if (ct_equal(previous, "-rpath") || ct_equal(previous, "--rpath") || ct_equal(previous, "-R")) {
        ct_list_extend(cx, &check->own_dirs, ct_list_split(cx, arg, ":"));
    } else if (ct_has_prefix(name, "-rpath=")) {
        ct_list_extend(cx, &check->own_dirs, ct_list_split(cx, name + strlen("-rpath="), ":"));
    } else if (ct_has_suffix(name, "able-new-dtags")) {
        check->wants_runpath = ct_has_prefix(name, "-enable");
    }
}

ct_list ct_rpath_prepare(ct_context *cx, ct_plan *plan, const ct_call *call) {
    ct_list flags = {0};
    if (!call->from_bazel || !call->output || call->is_query || ct_triple_is_darwin(call->compilers->triple)) {
        return flags;
    }
    ct_rpath_check *check = CT_NEW(cx, ct_rpath_check);
    *check = (ct_rpath_check){.compilers = call->compilers, .output = call->output};
    const char *previous = NULL;
    CT_EACH_ARG(arg, call->args) {
        if (!ct_arg_is(arg, CT_LINKER_ARGS) || arg->origin) {
            continue;
        }
        ct_list parts = ct_linker_args_of(cx, arg);
        CT_EACH(part, parts) {
            read_linker_arg(cx, check, previous, part);
            previous = part;
        }
    }
    if (!check->own_dirs.count) {
        return flags;
    }
    plan->rpath_check = check;
    if (call->compilers->loader_dirs.count && !check->wants_runpath) {
        ct_list_add(cx, &flags, "-Wl,--disable-new-dtags");
        ct_plan_note(cx, plan, "adds -Wl,--disable-new-dtags: the project's libraries beat the site's LD_LIBRARY_PATH");
    }
    return flags;
}

static const char *find_library(ct_context *cx, const ct_rpath_check *check, ct_list dirs, const char *name) {
    CT_EACH(dir, dirs) {
        const char *path = ct_path_join(cx, ct_elf_expand_origin(cx, dir, check->output), name);
        if (ct_path_exists(path)) {
            return path;
        }
    }
    return NULL;
}

/* A repository may bring in the site's own library, by a symlink or as a copy. */
static bool displaces(ct_context *cx, const char *found, const char *own) {
    return found && !ct_path_same(cx, found, own) && !ct_file_same_bytes(found, own);
}

void ct_rpath_check_run(ct_context *cx, const ct_rpath_check *check) {
    ct_elf_dynamic dynamic;
    if (!ct_elf_read_dynamic(cx, check->output, &dynamic)) {
        return;
    }
    ct_list loader_dirs = check->compilers->loader_dirs;
    ct_list in_build = {0};
    CT_EACH(dir, check->own_dirs) {
        ct_list_add_optional(cx, &in_build, *dir == '/' ? NULL : dir);
    }
    bool needs_rpath = loader_dirs.count && !check->wants_runpath;
    CT_EACH(name, dynamic.needed) {
        const char *own = strchr(name, '/') ? NULL : find_library(cx, check, in_build, name);
        if (!own) {
            continue;
        }
        const char *loaded = find_library(cx, check, dynamic.search, name);
        if (displaces(cx, loaded, own)) {
            unlink(check->output);
            ct_fail(cx, CT_FAILED,
                    "%s would load %s, not this build's %s\n"
                    "  the compiler %s puts that folder in the rpath before the project's\n"
                    "  move its -rpath to LDFLAGS, or after the caller's arguments",
                    check->output, loaded, name, check->compilers->cxx.command.items[0]);
        }
        needs_rpath = needs_rpath || displaces(cx, find_library(cx, check, loader_dirs, name), own);
    }
    if (needs_rpath && dynamic.runpath_at) {
        ct_elf_make_rpath(cx, check->output, &dynamic);
    }
}
