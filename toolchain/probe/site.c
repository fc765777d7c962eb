#include "probe/site.h"

#include <sys/statvfs.h>

#include "base/file.h"
#include "base/notes.h"
#include "base/path.h"
#include "inputs/id.h"
#include "inputs/invocation.h"
#include "model/names.h"
#include "model/toolchain_file.h"
#include "probe/ccache.h"
#include "probe/cuda.h"
#include "probe/driver_info.h"
#include "probe/drivers.h"
#include "probe/flags.h"
#include "probe/library_dirs.h"
#include "probe/lto_archiver.h"
#include "probe/sccache_server.h"
#include "probe/tool_env.h"
#include "probe/tools.h"
#include "probe/trials.h"
#include "settings/families.h"

/* The steps that run no program. */
static ct_toolset from_settings(ct_context *cx, const ct_prober *prober, ct_scope scope, const ct_toolset *target) {
    ct_list hidden = ct_families_hidden(cx, ct_settings_gather(cx, prober->settings, CT_TARGET_SCOPE, CT_KEY_HIDE),
                                        ct_settings_gather(cx, prober->settings, CT_TARGET_SCOPE, CT_KEY_ALLOW));
    ct_toolset toolset = ct_drivers_choose(cx, prober, scope, target);
    toolset.compilers.hide = hidden;
    toolset = ct_flags_choose(cx, prober, toolset);
    return ct_tool_env_choose(cx, prober, toolset);
}

static ct_toolset probe(ct_context *cx, const ct_prober *prober, ct_toolset toolset) {
    toolset = ct_sccache_configure(cx, prober, toolset);
    toolset = ct_drivers_identify(cx, prober, toolset);
    if (toolset.scope.role == CT_EXEC && !toolset.native) {
        ct_fail(cx, CT_FAILED,
                "there is no compiler for the tools that the build runs\n  %s builds for %s, not for this machine\n"
                "  name a native one in CC_FOR_BUILD, or in exec.cc in crosstie.yaml",
                toolset.compilers.c.command.items[0], toolset.compilers.triple);
    }
    toolset = ct_flags_link_c_objects(cx, toolset);
    toolset = ct_tools_choose(cx, prober, toolset);
    toolset = ct_archiver_fit_lto(cx, prober, toolset);
    toolset = ct_cuda_choose(cx, prober, toolset);
    toolset = ct_ccache_configure(cx, prober, toolset);
    toolset = ct_tools_narrow_path(cx, prober, toolset);
    toolset = ct_libraries_add_link_dirs(cx, prober, toolset);
    return ct_trials_run(cx, prober, toolset);
}

static const char *fingerprint(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset) {
    ct_list facts = ct_list_copy(cx, toolset->facts);
    /* A site's wrapper may keep such a flag from the probe that lists the macros. */
    if (strstr(ct_list_join(cx, toolset->compilers.env, " "), "=native")) {
        ct_list_add_optional(cx, &facts, toolset->native_cpu);
    }
    const char *wrapper = ct_installed_file(cx, prober->inputs, prober->home, CT_WRAPPER_PATH);
    ct_list_add(cx, &facts, ct_inputs_digest(cx, prober->inputs, wrapper));
    return ct_id_of(cx, ct_list_join(cx, facts, "\n"));
}

/* The steps in which the two roles differ even when their settings are the same. */
static ct_toolset finish(ct_context *cx, const ct_prober *prober, ct_toolset toolset) {
    toolset = ct_libraries_add_run_dirs(cx, prober, toolset);
    ct_compilers *compilers = &toolset.compilers;
    compilers->role = toolset.scope.role;
    compilers->fingerprint = fingerprint(cx, prober, &toolset);
    ct_list_sort(compilers->env);
    compilers->id = CT_CONCAT(cx, "cc-", ct_id_of(cx, ct_component_text(cx, compilers)));
    return toolset;
}

/* For toolsets that come from the settings alone: equal for two that would probe alike. */
static const char *summary(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset) {
    ct_toolchain toolchain = {.target = toolset->compilers};
    toolchain.target.triple = "";
    memset(toolchain.target.origins, 0, sizeof toolchain.target.origins);
    for (enum ct_tool tool = 0; tool < CT_TOOL_COUNT; tool++) {
        toolchain.target.tools[tool] = ct_tool_setting(cx, prober, toolset->scope, tool).values;
    }
    return ct_toolchain_text(cx, &toolchain);
}

/* Tools take the target's settings when both compilers build for the same triple. */
static bool exec_inherits(ct_context *cx, const ct_prober *prober, const ct_toolset *target) {
    if (!target->native) {
        return false;
    }
    ct_toolset alone = from_settings(cx, prober, (ct_scope){.role = CT_EXEC}, target);
    if (ct_prober_setting(cx, prober, alone.scope, CT_KEY_CC).origin.kind == CT_UNSET ||
        ct_list_equal(alone.compilers.c.command, target->compilers.c.command)) {
        return true;
    }
    alone = ct_sccache_configure(cx, prober, alone);
    return ct_equal(ct_drivers_ask_triple(cx, prober, &alone), target->compilers.triple);
}

/* A trial that fails for lack of room would pass for the compiler's answer. */
static void require_room(ct_context *cx, const char *scratch) {
    enum { NEEDED_MIB = 16, NEEDED_FILES = 200 };
    struct statvfs disk;
    if (statvfs(scratch, &disk) != 0) {
        return;
    }
    if ((disk.f_blocks && disk.f_bavail < NEEDED_MIB * CT_MIB / disk.f_frsize) ||
        (disk.f_files && disk.f_favail < NEEDED_FILES)) {
        ct_fail(cx, CT_FAILED,
                "there is no room in %s\n  trying the compilers takes %d MiB\n"
                "  make room on that disk, or name another folder in TMPDIR",
                ct_path_parent(cx, scratch), NEEDED_MIB);
    }
}

struct attempt {
    ct_prober prober;
    ct_site site;
};

static void probe_toolsets(ct_context *cx, void *data) {
    struct attempt *attempt = data;
    const ct_prober *prober = &attempt->prober;
    ct_toolset target = from_settings(cx, prober, CT_TARGET_SCOPE, NULL);
    const char *target_summary = summary(cx, prober, &target);
    target = probe(cx, prober, target);

    ct_scope exec_scope = {CT_EXEC, exec_inherits(cx, prober, &target)};
    ct_toolset exec = from_settings(cx, prober, exec_scope, &target);
    if (exec_scope.inherits && ct_equal(summary(cx, prober, &exec), target_summary)) {
        exec = target;
        exec.scope = exec_scope;
    } else {
        exec = probe(cx, prober, exec);
    }
    attempt->site.target = finish(cx, prober, target);
    attempt->site.exec = finish(cx, prober, exec);
}

/* Only running a compiler shows which of the shell's variables it reads. It is then asked again, with those. */
static ct_site with_toolsets(ct_context *cx, const ct_prober *prober) {
    for (ct_list needed = {0};;) {
        size_t mark = ct_notes_mark(cx);
        struct attempt attempt = {.prober = *prober};
        attempt.prober.needed = &needed;

        size_t known = needed.count;
        enum ct_status status = ct_try(cx, probe_toolsets, &attempt);
        if (needed.count > known && !ct_is_interrupted(cx)) {
            ct_notes_take_since(cx, mark);
            continue;
        }
        if (status != CT_OK) {
            ct_fail(cx, status, "%s", cx->error);
        }
        return attempt.site;
    }
}

/* Bazel runs BAZEL_SH or /bin/bash, and searches nowhere. Nix and Guix have no /bin/bash. */
static void choose_bash(ct_context *cx, const ct_prober *prober, ct_site *site) {
    const char *named = ct_settings_text(cx, prober->settings, CT_TARGET_SCOPE, CT_KEY_SHELL);
    const char *bazels = named ? named : "/bin/bash", *found = ct_prober_which(cx, prober, bazels);
    site->bash = found ? found : ct_prober_which(cx, prober, "bash");
    site->bazel_lacks_bash = site->bash && !ct_equal(site->bash, bazels);
}

ct_site ct_site_probe(ct_context *cx, const ct_prober *prober) {
    require_room(cx, prober->scratch);
    ct_site site = with_toolsets(cx, prober);
    site.pythons = ct_pythons_probe(cx, prober, site.target.native);
    site.python = site.pythons.count ? site.pythons.items[0].python : (ct_python){0};
    site.shell_script = ct_installed_file(cx, prober->inputs, prober->home, CT_STARLARK_PATH "/shell_env.sh");
    choose_bash(cx, prober, &site);
    return site;
}

ct_toolchain ct_site_toolchain(const ct_site *site, const char *bazel_version) {
    return (ct_toolchain){bazel_version, site->target.compilers, site->exec.compilers, site->python};
}
