#include "probe/tool_env.h"

#include "base/env.h"
#include "base/notes.h"
#include "probe/drivers.h"
#include "settings/variables.h"

static bool is_python_script(ct_context *cx, const ct_prober *prober, const ct_driver *driver) {
    return ct_prober_script_mentions(cx, prober, ct_driver_program(cx, prober, driver->command), "python");
}

/* By name only. Without this, a compiler that needs one would go wrong with no word as to why. */
static void note_withheld(ct_context *cx, const ct_prober *prober, ct_list kept) {
    ct_list patterns = ct_settings_gather(cx, prober->settings, CT_TARGET_SCOPE, CT_KEY_ENV_KEEP), names = {0};
    ct_list_extend(cx, &patterns, ct_variables_for_python());
    ct_list_extend(cx, &patterns, ct_variables_for_compilers());
    ct_list withheld = ct_variables_withheld(cx, prober->settings->env, patterns);
    CT_EACH(entry, withheld) {
        ct_list_add_optional(cx, &names, ct_list_has(kept, entry) ? NULL : ct_pair_name(cx, entry));
    }
    ct_list_sort(names);
    if (names.count) {
        ct_note(cx,
                "actions will not get %s\n  such a name or value may hold a credential\n"
                "  if a tool needs one, name it in full with --keep-env, or in env.keep in crosstie.yaml",
                ct_list_join(cx, names, ", "));
    }
}

static ct_list kept_variables(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset) {
    const ct_settings *settings = prober->settings;
    ct_list env = ct_settings_variables(cx, settings, settings->env, ct_variables_for_compilers());
    if (is_python_script(cx, prober, &toolset->compilers.c) || is_python_script(cx, prober, &toolset->compilers.cxx)) {
        env = ct_env_merge(cx, env, ct_settings_variables(cx, settings, settings->env, ct_variables_for_python()));
    }
    if (prober->needed) {
        env = ct_env_merge(cx, *prober->needed, env);
    }
    note_withheld(cx, prober, env);
    /* Each nix-shell has its own, which Nix's wrapper reads only to enforce purity. */
    if (!ct_env_get(env, "NIX_ENFORCE_PURITY")) {
        ct_env_set(cx, &env, "NIX_BUILD_TOP", NULL);
    }
    /* This one gives outputs an rpath, so it is the target's. */
    if (toolset->scope.role == CT_EXEC && !toolset->scope.inherits) {
        ct_env_set(cx, &env, "LD_RUN_PATH", NULL);
    }
    return env;
}

static void set_search_path(ct_context *cx, const ct_prober *prober, ct_toolset *toolset, enum ct_key_id key) {
    const char *name = ct_keys[key].variable, *value = ct_settings_text(cx, prober->settings, toolset->scope, key);
    if (key == CT_KEY_LD_LIBRARY_PATH || key == CT_KEY_DYLD_LIBRARY_PATH) {
        toolset->has_loader_path |= value != NULL;
        /* Whichever machine it builds for, the compiler itself runs on this one. */
        if (!value) {
            value = ct_env_get(prober->settings->env, name);
        }
    }
    ct_list dirs = ct_prober_clean_dirs(cx, prober, ct_list_split(cx, value, ":"), toolset->compilers.drop);
    ct_env_set_dirs(cx, &toolset->compilers.env, name, dirs);
}

ct_toolset ct_tool_env_choose(ct_context *cx, const ct_prober *prober, ct_toolset toolset) {
    static const enum ct_key_id search_paths[] = {
        CT_KEY_CPATH,        CT_KEY_C_INCLUDE_PATH,  CT_KEY_CPLUS_INCLUDE_PATH,
        CT_KEY_LIBRARY_PATH, CT_KEY_LD_LIBRARY_PATH, CT_KEY_DYLD_LIBRARY_PATH};
    toolset.compilers.env = kept_variables(cx, prober, &toolset);
    for (size_t i = 0; i < CT_COUNT(search_paths); i++) {
        set_search_path(cx, prober, &toolset, search_paths[i]);
    }
    ct_env_set_dirs(cx, &toolset.compilers.env, "PATH", ct_lookup_filled_dirs(cx, prober->lookup));
    return toolset;
}
