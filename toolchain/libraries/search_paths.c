#include "libraries/search_paths.h"

#include <fnmatch.h>

#include "base/path.h"
#include "watch/library_roots.h"

static ct_list existing(ct_context *cx, ct_inputs *inputs, ct_list dirs) {
    ct_list found = {0};
    CT_EACH(dir, dirs) {
        if (*dir == '/' && ct_inputs_is_dir(cx, inputs, dir)) {
            const char *plain = ct_path_normalize(cx, dir), *real = ct_inputs_real(cx, inputs, dir);
            ct_list_add(cx, &found, ct_equal(ct_inputs_real(cx, inputs, plain), real) ? plain : real);
        }
    }
    return ct_list_unique(cx, found);
}

/* What flags and variables name comes before the compiler's own. */
static ct_list include_dirs(ct_context *cx, const ct_toolset *toolset) {
    ct_list all = ct_toolset_all_includes(cx, toolset);
    size_t own = toolset->compilers.c.search.count + toolset->compilers.cxx.search.count;
    ct_list dirs = ct_list_tail(cx, all, own);
    ct_list_extend(cx, &dirs, ct_list_slice(cx, all, 0, own));
    return dirs;
}

static ct_list library_dirs(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset) {
    ct_list dirs = ct_list_copy(cx, toolset->link_dirs);
    ct_list_extend(cx, &dirs, ct_linker_search_dirs(cx, prober, toolset));
    return dirs;
}

static ct_list named_dirs(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset, enum ct_key_id key) {
    const char *variable = ct_settings_text(cx, prober->settings, toolset->scope, key);
    ct_list drop = ct_settings_gather(cx, prober->settings, toolset->scope, CT_KEY_DROP);
    return ct_prober_clean_dirs(cx, prober, ct_list_split(cx, variable, ":"), drop);
}

/* The folder `name` in each library folder, and in the share folder beside that. */
static ct_list package_dirs(ct_context *cx, const ct_search_paths *paths, ct_list library_dirs, const char *name) {
    ct_list dirs = {0};
    CT_EACH(dir, library_dirs) {
        const char *lib = ct_equal(ct_path_name(dir), paths->multiarch) ? ct_path_parent(cx, dir) : dir;
        CT_ADD(cx, &dirs, CT_CONCAT(cx, lib, "/", paths->multiarch, "/", name), ct_path_join(cx, dir, name),
               CT_CONCAT(cx, ct_path_parent(cx, lib), "/share/", name));
    }
    return dirs;
}

static void add_package_dirs(ct_context *cx, const ct_prober *prober, ct_search_paths *paths) {
    const ct_toolset *toolset = paths->toolset;
    ct_list named = named_dirs(cx, prober, toolset, CT_KEY_PKG_CONFIG_PATH), beside = {0};
    ct_list only = named_dirs(cx, prober, toolset, CT_KEY_PKG_CONFIG_LIBDIR);
    const char *sysroot = ct_settings_text(cx, prober->settings, toolset->scope, CT_KEY_PKG_CONFIG_SYSROOT_DIR);
    paths->pc_sysroot = sysroot && *sysroot == '/' && sysroot[1] ? ct_path_normalize(cx, sysroot) : NULL;
    paths->has_only_named_pc_dirs = only.count;
    ct_list_extend(cx, &named, only);
    paths->pkg_config_path = existing(cx, paths->inputs, named);
    ct_list_extend(cx, &named, only.count ? (ct_list){0} : package_dirs(cx, paths, paths->library_dirs, "pkgconfig"));
    paths->pc_dirs = existing(cx, paths->inputs, named);
    CT_EACH(dir, paths->pkg_config_path) {
        ct_list_add(cx, &beside, ct_path_parent(cx, dir));
    }
    ct_list_extend(cx, &beside, only.count ? (ct_list){0} : paths->library_dirs);
    paths->cmake_dirs = existing(cx, paths->inputs, package_dirs(cx, paths, beside, "cmake"));
}

ct_search_paths ct_search_paths_of(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset) {
    ct_inputs *inputs = prober->inputs;
    ct_list programs = {0};
    CT_EACH(prefix, toolset->prefixes) {
        ct_list_add(cx, &programs, ct_path_join(cx, prefix, "bin"));
    }
    ct_list_extend(cx, &programs, ct_lookup_usable_dirs(cx, prober->lookup));
    const char *triple = toolset->compilers.triple;
    ct_search_paths paths = {
        .toolset = toolset,
        .inputs = inputs,
        .include_dirs = existing(cx, inputs, include_dirs(cx, toolset)),
        .library_dirs = existing(cx, inputs, library_dirs(cx, prober, toolset)),
        .program_dirs = existing(cx, inputs, programs),
        .multiarch = CT_CONCAT(cx, ct_copy(cx, triple, strcspn(triple, "-")), "-linux-gnu"),
        .forbids_rpath = !ct_settings_bool(cx, prober->settings, toolset->scope, CT_KEY_RPATH, true),
        .packages = CT_NEW(cx, ct_package_index),
    };
    add_package_dirs(cx, prober, &paths);
    return paths;
}

bool ct_dirs_have(ct_context *cx, ct_inputs *inputs, ct_list dirs, const char *dir) {
    if (ct_list_has(dirs, dir)) {
        return true;
    }
    const char *real = ct_inputs_real(cx, inputs, dir);
    CT_EACH(other, dirs) {
        if (ct_equal(real, ct_inputs_real(cx, inputs, other))) {
            return true;
        }
    }
    return false;
}

/* Thousands of names are tried, and a folder's listing covers all that it lacks. */
const char *ct_dirs_find(ct_context *cx, ct_inputs *inputs, ct_list dirs, const char *name) {
    CT_EACH(dir, dirs) {
        const char *path = ct_path_join(cx, dir, name);
        if (ct_inputs_is_listed(cx, inputs, path)) {
            return path;
        }
    }
    return NULL;
}

ct_list ct_dir_matches(ct_context *cx, ct_inputs *inputs, const char *dir, const char *pattern) {
    ct_list matches = {0};
    if (!strpbrk(pattern, "*?[")) {
        ct_list_add_optional(cx, &matches,
                             ct_inputs_exists(cx, inputs, ct_path_join(cx, dir, pattern)) ? pattern : NULL);
        return matches;
    }
    const char *last = ct_path_name(pattern), *above = ct_copy(cx, pattern, (size_t)(last - pattern));
    ct_list names = ct_inputs_list(cx, inputs, CT_CONCAT(cx, dir, "/", above));
    CT_EACH(name, names) {
        if (fnmatch(last, name, FNM_PERIOD) == 0) {
            ct_list_add(cx, &matches, CT_CONCAT(cx, above, name));
        }
    }
    return matches;
}
