#include "probe/library_dirs.h"

#include "base/env.h"
#include "base/path.h"
#include "cc/linker_args.h"

static bool holds_c_library(ct_context *cx, ct_inputs *inputs, const char *dir) {
    ct_list names = CT_LIST("libc.so.6", "libc.so", "libSystem.tbd");
    CT_EACH(name, names) {
        if (ct_inputs_exists(cx, inputs, ct_path_join(cx, dir, name))) {
            return true;
        }
    }
    return false;
}

static ct_list dirs_of_prefixes(ct_context *cx, ct_inputs *inputs, const ct_toolset *toolset) {
    ct_list dirs = {0};
    CT_EACH(prefix, toolset->prefixes) {
        const char *lib = ct_path_join(cx, prefix, "lib"), *lib64 = ct_path_join(cx, prefix, "lib64");
        bool has_lib64 = ct_inputs_is_dir(cx, inputs, lib64);
        /* A prefix that has no libraries yet gets lib/ too, so that its first one changes no flag and recompiles
         * nothing. Apple's linker would warn of it. */
        if (ct_inputs_is_dir(cx, inputs, lib) || (!has_lib64 && !ct_machine_is_mac(toolset->machine))) {
            ct_list_add(cx, &dirs, lib);
        }
        if (has_lib64) {
            ct_list_add(cx, &dirs, lib64);
        }
    }
    return dirs;
}

ct_toolset ct_libraries_add_link_dirs(ct_context *cx, const ct_prober *prober, ct_toolset toolset) {
    ct_list dirs = dirs_of_prefixes(cx, prober->inputs, &toolset), flags = {0};
    CT_EACH(dir, dirs) {
        ct_list_add(cx, &flags, CT_CONCAT(cx, "-L", dir));
        ct_toolset_add_origin(cx, &toolset, CT_FIELD_LINK_LAST, "the prefixes");
    }
    ct_list_extend(cx, &flags, toolset.compilers.link_last);
    ct_list_extend(cx, &dirs, toolset.link_dirs);

    /* gcc searches LIBRARY_PATH after the system's directories, though CPATH comes before the system's headers.
     * A cross compiler does not read it at all. */
    ct_list library_path = toolset.native ? ct_env_dirs(cx, toolset.compilers.env, "LIBRARY_PATH") : (ct_list){0};
    CT_EACH(dir, library_path) {
        if (!holds_c_library(cx, prober->inputs, dir)) {
            ct_list_add(cx, &flags, CT_CONCAT(cx, "-L", dir));
            ct_list_add(cx, &dirs, dir);
            ct_toolset_add_origin(cx, &toolset, CT_FIELD_LINK_LAST, "LIBRARY_PATH");
        }
    }
    toolset.link_dirs = ct_list_unique(cx, dirs);
    /* GNU ld does not look in -L directories for what a library needs in turn. */
    if (!ct_machine_is_mac(toolset.machine)) {
        CT_EACH(dir, toolset.link_dirs) {
            ct_linker_add_dir_option(cx, &flags, "-rpath-link", dir);
        }
    }
    toolset.compilers.link_last = flags;
    return toolset;
}

static ct_list run_dirs(ct_context *cx, ct_inputs *inputs, const ct_toolset *toolset) {
    ct_list in_shell = {0}, dirs = {0};
    if (toolset->has_loader_path && toolset->native) {
        in_shell = ct_env_dirs(cx, toolset->compilers.env, ct_machine_loader_path(toolset->machine));
    }
    ct_list all = ct_list_copy(cx, in_shell);
    ct_list_extend(cx, &all, toolset->link_dirs);
    ct_list_extend(cx, &all, toolset->runtime_dirs);
    /* A sysroot's C library must not replace the machine's, unless it does in the shell. Stubs are only for linking
     * against. */
    CT_EACH(dir, all) {
        bool is_stubs = ct_equal(ct_path_name(ct_path_normalize(cx, dir)), "stubs");
        if ((ct_list_has(in_shell, dir) || !holds_c_library(cx, inputs, dir)) && !is_stubs && !strchr(dir, ':')) {
            ct_list_add(cx, &dirs, dir);
        }
    }
    return ct_list_unique(cx, dirs);
}

static ct_list rpaths_in(ct_context *cx, ct_list flags) {
    ct_args args = {0};
    ct_list linker_args = {0}, dirs = {0};
    ct_args_parse(cx, &args, flags, "the site's flags");
    CT_EACH_ARG(arg, args) {
        ct_list_extend(cx, &linker_args, ct_linker_args_of(cx, arg));
    }
    for (size_t i = 1; i < linker_args.count; i++) {
        ct_list_add_optional(cx, &dirs, ct_equal(linker_args.items[i - 1], "-rpath") ? linker_args.items[i] : NULL);
    }
    return dirs;
}

/* Programs that have an rpath need no more than the user's own variable. */
static ct_list loader_dirs(ct_context *cx, const ct_toolset *toolset, bool has_rpath) {
    if (!toolset->native) {
        return (ct_list){0};
    }
    ct_list dirs = ct_env_dirs(cx, toolset->compilers.env, ct_machine_loader_path(toolset->machine));
    if (!has_rpath) {
        ct_list_extend(cx, &dirs, toolset->run_dirs);
    }
    return ct_list_unique(cx, dirs);
}

ct_toolset ct_libraries_add_run_dirs(ct_context *cx, const ct_prober *prober, ct_toolset toolset) {
    enum ct_role role = toolset.scope.role;
    toolset.run_dirs = run_dirs(cx, prober->inputs, &toolset);
    /* Tools run with no environment, so they need an rpath. The target's programs get none unasked. */
    bool wants_rpath = ct_settings_bool(cx, prober->settings, (ct_scope){.role = role}, CT_KEY_RPATH, role == CT_EXEC);
    toolset.compilers.loader_dirs = loader_dirs(cx, &toolset, wants_rpath);
    /* glibc aborts a -static-pie program that has an rpath. */
    if (!wants_rpath || !toolset.run_dirs.count || ct_list_has(toolset.features, "static")) {
        return toolset;
    }
    ct_list flags = ct_list_copy(cx, toolset.compilers.link_last);
    /* Darwin's loader refuses a program that has an rpath twice. */
    ct_list given = ct_machine_is_mac(toolset.machine) ? rpaths_in(cx, flags) : (ct_list){0};
    CT_EACH(dir, toolset.run_dirs) {
        if (!ct_list_has(given, dir)) {
            ct_linker_add_dir_option(cx, &flags, "-rpath", dir);
        }
    }
    /* Unlike RUNPATH, RPATH also serves the libraries' own needs. */
    if (!ct_machine_is_mac(toolset.machine)) {
        ct_list_add(cx, &flags, "-Wl,--disable-new-dtags");
    }
    toolset.compilers.link_last = flags;
    ct_toolset_add_origin(cx, &toolset, CT_FIELD_LINK_LAST, ct_key_name(cx, &ct_keys[CT_KEY_RPATH], role));
    return toolset;
}
