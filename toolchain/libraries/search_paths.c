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

ct_search_paths ct_search_paths_of(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset) {
    ct_inputs *inputs = prober->inputs;
    ct_list programs = {0};
    CT_EACH(prefix, toolset->prefixes) {
        ct_list_add(cx, &programs, ct_path_join(cx, prefix, "bin"));
    }
    ct_list_extend(cx, &programs, ct_lookup_usable_dirs(cx, prober->lookup));
    const char *variable = ct_settings_text(cx, prober->settings, toolset->scope, CT_KEY_PKG_CONFIG_PATH);
    ct_list drop = ct_settings_gather(cx, prober->settings, toolset->scope, CT_KEY_DROP);
    ct_list pkg_config_path = ct_prober_clean_dirs(cx, prober, ct_list_split(cx, variable, ":"), drop);
    return (ct_search_paths){
        .toolset = toolset,
        .inputs = inputs,
        .include_dirs = existing(cx, inputs, include_dirs(cx, toolset)),
        .library_dirs = existing(cx, inputs, library_dirs(cx, prober, toolset)),
        .program_dirs = existing(cx, inputs, programs),
        .pkg_config_path = existing(cx, inputs, pkg_config_path),
    };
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
