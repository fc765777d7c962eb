#include "probe/sccache_server.h"

#include "base/env.h"
#include "base/notes.h"
#include "base/path.h"
#include "base/process.h"
#include "plan/sccache_client.h"
#include "probe/drivers.h"
#include "settings/variables.h"

#define PROGRAM "CROSSTIE_SCCACHE"
/* In seconds, as for Bazel's server. sccache's own ten minutes can pass in one analysis, or one link. */
#define IDLE_TIMEOUT "10800"

/* As a launcher, under a compiler's name, or inside a script. */
static const char *find_sccache(ct_context *cx, const ct_prober *prober, const ct_compilers *compilers) {
    ct_list programs = ct_drivers_programs(cx, prober, compilers);
    CT_EACH(program, programs) {
        if (ct_equal(ct_path_name(program), "sccache")) {
            return program;
        }
        const char *real = ct_inputs_real(cx, prober->inputs, program);
        if (real && ct_equal(ct_path_name(real), "sccache")) {
            return real;
        }
        if (ct_prober_script_mentions(cx, prober, program, "sccache")) {
            return ct_prober_which(cx, prober, "sccache");
        }
    }
    return NULL;
}

const char *ct_sccache_of(const ct_compilers *compilers) { return ct_env_get(compilers->env, PROGRAM); }

void ct_sccache_start(ct_context *cx, const ct_compilers *compilers, ct_list env) {
    const char *sccache = ct_sccache_of(compilers);
    if (!sccache || ct_sccache_listens(compilers->env)) {
        return;
    }
    env = ct_env_merge(cx, env, ct_variables_matching(cx, compilers->env, CT_LIST("SCCACHE_*")));
    if (!ct_env_get(env, "SCCACHE_IDLE_TIMEOUT")) {
        ct_env_set(cx, &env, "SCCACHE_IDLE_TIMEOUT", IDLE_TIMEOUT);
    }
    ct_env_set(cx, &env, "SCCACHE_NO_DAEMON", NULL);
    ct_process starter = {.command = CT_LIST(sccache, "--start-server"),
                          .env = env,
                          .capture = CT_CAPTURE_ALL,
                          .time_limit = CT_PROBE_TIME_LIMIT};
    bool started = ct_process_run(cx, &starter);
    if (ct_sccache_listens(compilers->env)) {
        return;
    }
    const char *cause = started ? "it does not listen where SCCACHE_SERVER_UDS or SCCACHE_SERVER_PORT says"
                                : ct_process_failure(cx, &starter);
    ct_note(cx, "sccache has no server, so nothing will be cached\n  %s\n  try `%s --start-server`", cause, sccache);
}

ct_toolset ct_sccache_configure(ct_context *cx, const ct_prober *prober, ct_toolset toolset) {
    const char *sccache = find_sccache(cx, prober, &toolset.compilers);
    if (!sccache) {
        return toolset;
    }
    ct_list *env = &toolset.compilers.env;
    ct_env_set(cx, env, PROGRAM, sccache);
    /* The key of sccache's direct mode has the current directory, which is new in each sandbox. Where it does hit, it
     * misses a new header that comes before the one that was read, and so would undo the watching of the site. */
    if (!ct_env_get(*env, "SCCACHE_DIRECT")) {
        ct_env_set(cx, env, "SCCACHE_DIRECT", "false");
    }
    ct_sccache_start(cx, &toolset.compilers, prober->settings->env);
    return toolset;
}
