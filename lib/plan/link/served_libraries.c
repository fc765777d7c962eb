#include "plan/link/served_libraries.h"

#include "base/path.h"
#include "cc/elf.h"
#include "cc/linker_args.h"
#include "model/names.h"

/* Bazel names one by its path, or by -l and a folder of symlinks. */
static ct_list own_shared_libraries(ct_context *cx, const ct_call *call) {
    ct_list paths = {0}, dirs = {0};
    CT_EACH_ARG(arg, call->args) {
        if (ct_arg_is(arg, CT_LIBRARY_DIR) && strstr(arg->value, "_solib_")) {
            ct_list_add(cx, &dirs, arg->value);
        } else if (ct_arg_is(arg, CT_INPUT) && *arg->value != '/' && strstr(ct_path_name(arg->value), ".so")) {
            ct_list_add(cx, &paths, arg->value);
        }
    }
    CT_EACH_ARG(arg, call->args) {
        for (size_t i = 0; ct_arg_is(arg, CT_LIBRARY) && i < dirs.count; i++) {
            const char *path = *arg->value == ':' ? ct_path_join(cx, dirs.items[i], arg->value + 1)
                                                  : CT_CONCAT(cx, dirs.items[i], "/lib", arg->value, ".so");
            if (ct_path_exists(path)) {
                ct_list_add(cx, &paths, path);
                break;
            }
        }
    }
    return paths;
}

/* A rule may give each dependency to only one of several shared libraries. That one would export the library's code if
 * it were built from source, so whatever links it gets the installed libraries that it loads. */
static ct_list loaded_by(ct_context *cx, ct_list libraries, ct_list served_dirs) {
    ct_list names = {0}, paths = {0};
    CT_EACH(library, libraries) {
        ct_elf_dynamic dynamic;
        ct_list_extend(cx, &names, ct_elf_read_dynamic(cx, library, &dynamic) ? dynamic.needed : (ct_list){0});
    }
    names = ct_list_unique(cx, names);
    CT_EACH(library, libraries) {
        names = ct_list_without(cx, names, ct_path_name(library));
    }
    CT_EACH(name, names) {
        const char *stem = ct_skip_prefix(ct_copy(cx, name, strcspn(name, ".")), "lib"), *found;
        /* One with no soname is known by its path. */
        found = *name == '/' && ct_list_has(served_dirs, ct_path_parent(cx, name)) ? name : NULL;
        CT_EACH(dir, served_dirs) {
            const char *path = ct_path_join(cx, dir, name);
            found =
                !found && stem && !ct_is_runtime_library(stem) && !ct_has_suffix(stem, "san") && ct_path_exists(path)
                    ? path
                    : found;
        }
        ct_list_add_optional(cx, &paths, found);
    }
    return paths;
}

static void add_as_needed(ct_context *cx, ct_args *args, const char *path) {
    ct_args_parse(cx, args, CT_LIST("-Wl,--as-needed", path, "-Wl,--no-as-needed"), NULL);
}

ct_call ct_served_libraries_link(ct_context *cx, ct_plan *plan, ct_call call) {
    ct_list served_dirs = {0};
    for (size_t i = 0; call.links && i < call.args.count; i++) {
        const char *dirs = ct_skip_prefix(call.args.items[i].text, CT_DIRECTIVE_SERVED);
        served_dirs = dirs ? ct_list_split(cx, dirs, ":") : served_dirs;
    }
    if (!served_dirs.count) {
        return call;
    }
    ct_list own = own_shared_libraries(cx, &call), loaded = loaded_by(cx, own, served_dirs);
    /* Bazel leaves its shared libraries' symbols for the program to supply, and only GNU ld counts those as uses. */
    bool may_drop = !own.count || (!call.own_linker && ct_driver_has(call.driver, CT_TRAIT_GNU_LD));
    ct_args args = {0};
    bool is_marked = false;
    CT_EACH_ARG(arg, call.args) {
        if (is_marked && may_drop && ct_arg_is(arg, CT_INPUT)) {
            add_as_needed(cx, &args, arg->value);
        } else {
            ct_args_add(cx, &args, *arg);
        }
        is_marked = ct_equal(arg->text, CT_DIRECTIVE_AS_NEEDED);
    }
    CT_EACH(path, loaded) {
        add_as_needed(cx, &args, path);
        ct_plan_note(cx, plan, "adds %s, as needed: a shared library of this build loads it", path);
    }
    call.args = args;
    return call;
}
