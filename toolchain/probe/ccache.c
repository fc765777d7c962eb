#include "probe/ccache.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "inputs/id.h"
#include "probe/drivers.h"
#include "probe/question.h"

/* NULL if these compilers do not use it. */
static const char *find_ccache(ct_context *cx, const ct_prober *prober, const ct_compilers *compilers) {
    ct_list programs = ct_drivers_programs(cx, prober, compilers);
    CT_EACH(program, programs) {
        const char *real = ct_inputs_real(cx, prober->inputs, program);
        if (real && ct_equal(ct_path_name(real), "ccache")) {
            return real;
        }
    }
    const char *spacks = ct_env_get(compilers->env, "SPACK_CCACHE_BINARY");
    if (spacks) {
        return spacks;
    }
    bool is_in_use = ct_env_get(compilers->env, "CCACHE_DIR") || ct_questions_met_ccache(cx, prober);
    return is_in_use ? ct_prober_which(cx, prober, "ccache") : NULL;
}

/* A line of `ccache -p` is "(ORIGIN) NAME = VALUE". */
static void read_setting(ct_context *cx, const ct_prober *prober, ct_toolset *toolset, const char *line) {
    ct_list *env = &toolset->compilers.env;
    const char *origin_end = strstr(line, ") ");
    if (!origin_end) {
        return;
    }
    if (ct_has_prefix(line, "(/") && !ct_has_prefix(line, "(/etc/")) {
        const char *file = ct_copy(cx, line + 1, (size_t)(origin_end - line - 1));
        ct_inputs_watch(cx, prober->inputs, file);
        ct_env_set(cx, env, "CCACHE_CONFIGPATH", file);
    }
    const char *sloppiness = ct_skip_prefix(origin_end, ") sloppiness = ");
    if (sloppiness && *sloppiness) {
        ct_env_set(cx, env, "CCACHE_SLOPPINESS", sloppiness);
    }
    const char *dir = ct_skip_prefix(origin_end, ") cache_dir = ");
    if (dir) {
        toolset->cache_dir = ct_inputs_absolute(cx, prober->inputs, dir);
        ct_dir_make(cx, toolset->cache_dir);
        ct_env_set(cx, env, "CCACHE_DIR", toolset->cache_dir);
        ct_env_set(cx, env, "CCACHE_TEMPDIR", CT_CONCAT(cx, toolset->cache_dir, "/tmp"));
    }
}

/* zig builds its C and C++ libraries on first use, and cannot work without a cache to keep them in. */
static ct_toolset with_zig_cache(ct_context *cx, const ct_prober *prober, ct_toolset toolset) {
    ct_list shell = prober->settings->env;
    const char *dir = ct_env_get(shell, "ZIG_GLOBAL_CACHE_DIR"), *caches = ct_env_get(shell, "XDG_CACHE_HOME");
    if (!dir && (caches || ct_env_get(shell, "HOME"))) {
        dir = caches ? ct_path_join(cx, caches, "zig") : ct_path_join(cx, ct_env_get(shell, "HOME"), ".cache/zig");
    }
    if (dir) {
        toolset.cache_dir = ct_inputs_absolute(cx, prober->inputs, dir);
        ct_dir_make(cx, toolset.cache_dir);
        ct_env_set(cx, &toolset.compilers.env, "ZIG_GLOBAL_CACHE_DIR", toolset.cache_dir);
        ct_env_set(cx, &toolset.compilers.env, "ZIG_LOCAL_CACHE_DIR", toolset.cache_dir);
    }
    return toolset;
}

static bool runs_script(ct_context *cx, const ct_prober *prober, const ct_driver *driver) {
    return ct_has_suffix(driver->command.items[0], "ccache") &&
           ct_inputs_is_script(cx, prober->inputs, ct_driver_program(cx, prober, driver->command));
}

/* ccache knows a script by its date and size, which say nothing of the compiler and the flags behind it. */
static const char *id_behind_script(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset) {
    const ct_compilers *compilers = &toolset->compilers;
    ct_list facts = {0};
    ct_list_add_optional(cx, &facts, ct_env_get(compilers->env, "CCACHE_NAMESPACE"));
    const ct_driver *drivers[] = {&compilers->c, &compilers->cxx};
    for (size_t i = 0; i < CT_COUNT(drivers); i++) {
        ct_process *asked =
            ct_question_start(cx, prober, compilers, drivers[i],
                              CT_LIST("-###", "-pipe", "-c", "-x", "c", "/dev/null", "-o", "/dev/null"));
        ct_process_finish(cx, asked);
        ct_list_add(cx, &facts, ct_replace(cx, asked->errors, CT_CONCAT(cx, "-dir=", ct_path_current(cx)), ""));
    }
    CT_EACH(program, toolset->programs) {
        ct_list_add(cx, &facts, ct_inputs_digest(cx, prober->inputs, program));
    }
    return ct_id_of(cx, ct_list_join(cx, facts, "\n"));
}

ct_toolset ct_ccache_configure(ct_context *cx, const ct_prober *prober, ct_toolset toolset) {
    if (ct_toolset_is_zig(&toolset)) {
        return with_zig_cache(cx, prober, toolset);
    }
    const char *ccache = find_ccache(cx, prober, &toolset.compilers);
    if (!ccache) {
        return toolset;
    }
    ct_process asked = {.command = CT_LIST(ccache, "-p"),
                        .env = prober->settings->env,
                        .capture = CT_CAPTURE_APART,
                        .time_limit = CT_PROBE_TIME_LIMIT};
    ct_list lines = ct_process_run(cx, &asked) ? ct_list_split(cx, asked.output, "\n") : (ct_list){0};
    CT_EACH(line, lines) {
        read_setting(cx, prober, &toolset, line);
    }
    /* The direct mode looks only at the headers that were read last time. It misses a new one that comes before them or
     * that __has_include finds, and so would undo the watching of the site. */
    ct_env_set(cx, &toolset.compilers.env, "CCACHE_DIRECT", NULL);
    ct_env_set(cx, &toolset.compilers.env, "CCACHE_NODIRECT", "1");
    if (runs_script(cx, prober, &toolset.compilers.c) || runs_script(cx, prober, &toolset.compilers.cxx)) {
        ct_env_set(cx, &toolset.compilers.env, "CCACHE_NAMESPACE", id_behind_script(cx, prober, &toolset));
    }
    return toolset;
}
