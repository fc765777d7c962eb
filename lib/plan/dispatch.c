#include "plan/dispatch.h"

#include "base/env.h"
#include "cc/include_search.h"
#include "plan/compiler.h"
#include "plan/gpu/hipcc.h"
#include "plan/gpu/nvcc.h"
#include "plan/headers/audit.h"
#include "plan/interpreter.h"
#include "plan/link/archiver.h"
#include "plan/link/rpath.h"
#include "plan/sccache_client.h"

/* The site's variables replace the caller's. In a search path, the caller's directories come first instead. */
static ct_list env_for_tools(ct_context *cx, const ct_compilers *compilers, ct_list env) {
    ct_list merged = ct_env_merge(cx, env, compilers->env), search_paths = ct_list_copy(cx, ct_include_variables());
    CT_ADD(cx, &search_paths, "LIBRARY_PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH");
    CT_EACH(name, search_paths) {
        if (!ct_env_get(env, name)) {
            continue;
        }
        ct_list given = ct_env_dirs(cx, env, name), dirs = {0};
        CT_EACH(dir, given) {
            if (!ct_is_dropped(compilers->drop, dir)) {
                ct_list_add(cx, &dirs, dir);
            }
        }
        ct_list_extend(cx, &dirs, ct_env_dirs(cx, compilers->env, name));
        ct_env_set_dirs(cx, &merged, name, dirs);
    }
    return merged;
}

static void plan_binary_tool(ct_context *cx, ct_plan *plan, ct_list args) {
    const ct_compilers *compilers = plan->entry.compilers;
    for (size_t i = 0; i < CT_TOOL_COUNT; i++) {
        if (ct_equal(plan->entry.name, ct_tools[i].name)) {
            ct_list_extend(cx, &plan->command, compilers->tools[i]);
        }
    }
    if (!plan->command.count) {
        ct_fail(cx, CT_FAILED,
                "this build needs %s\n  none was found when the toolchain was generated\n"
                "  install it, or name it in %s.tools.%s in crosstie.yaml",
                plan->entry.name, ct_role_names[compilers->role], plan->entry.name);
    }
    if (ct_equal(plan->entry.name, ct_tools[CT_AR].name)) {
        plan->command = ct_archiver_command(cx, plan, args);
    } else {
        ct_list_extend(cx, &plan->command, args);
    }
}

void ct_plan_make(ct_context *cx, ct_plan *plan, ct_list args, ct_list env) {
    const ct_entry *entry = &plan->entry;
    plan->env = env;
    if (ct_has_prefix(entry->name, "python")) {
        ct_python_plan(cx, plan, args);
        return;
    }
    if (!entry->compilers->triple) {
        ct_fail(cx, CT_FAILED, "%s has no compilers\n  its toolchain is damaged\n  run `crosstie generate`",
                entry->called_as);
    }
    if (plan->explains) {
        plan->entry.compilers = ct_entry_with_origins(cx, entry->bin, entry->compilers);
    }
    /* Only our own cc calls this one, and has already set its environment. */
    if (ct_equal(entry->name, "hipcc") && entry->compilers->tools[CT_HIPCC].count) {
        ct_hipcc_plan(cx, plan, args);
        return;
    }
    plan->env = env_for_tools(cx, entry->compilers, env);
    if (plan->explains) {
        CT_EACH(variable, entry->compilers->env) {
            ct_plan_note(cx, plan, "sets %s: recorded at generation", ct_pair_name(cx, variable));
        }
    }
    if (ct_equal(entry->name, "cc") || ct_equal(entry->name, "c++")) {
        plan->entry.compilers = ct_sccache_bypass(cx, plan);
        ct_compiler_plan(cx, plan, args);
    } else {
        plan_binary_tool(cx, plan, args);
    }
    plan->program = plan->command.items[0];
    plan->reasons = ct_list_unique(cx, plan->reasons); /* a step may be tried in two ways */
}

bool ct_plan_needs_finishing(const ct_plan *plan) {
    return plan->audit || plan->rpath_check || plan->runs_nvcc || plan->has_files;
}

void ct_plan_finish(ct_context *cx, ct_plan *plan, bool succeeded) {
    if (plan->audit) {
        ct_audit_run(cx, plan->audit, succeeded);
    }
    if (plan->rpath_check && succeeded) {
        ct_rpath_check_run(cx, plan->rpath_check);
    }
    if (plan->runs_nvcc && !succeeded) {
        ct_nvcc_explain_failure(cx, plan);
    }
}
