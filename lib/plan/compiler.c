#include "plan/compiler.h"

#include "base/env.h"
#include "base/quote.h"
#include "model/login.h"
#include "plan/command.h"
#include "plan/driver_choice.h"
#include "plan/gpu/gpu.h"
#include "plan/gpu/nvcc.h"
#include "plan/gpu/nvcc_pass.h"
#include "plan/headers/audit.h"
#include "plan/headers/hide.h"
#include "plan/headers/include_flags.h"
#include "plan/headers/layering.h"
#include "plan/headers/order.h"
#include "plan/headers/pch.h"
#include "plan/link/linker.h"
#include "plan/link/objects.h"
#include "plan/link/rpath.h"
#include "plan/link/served_libraries.h"
#include "plan/link/stack.h"
#include "plan/site_flags.h"

#define ACTIVE "CROSSTIE_ACTIVE"

static ct_call read_call(ct_context *cx, ct_plan *plan, ct_list texts) {
    ct_args args = {0};
    if (ct_env_get(plan->env, "CROSSTIE_PLAIN_PARAMS")) {
        texts = ct_args_read_plain_params(cx, texts);
    }
    ct_args_parse(cx, &args, ct_objects_set_aside(cx, plan, texts), NULL);
    ct_nvcc_pass pass = ct_nvcc_pass_join(cx, plan, &args);
    ct_call call = ct_call_classify(cx, plan->entry.compilers, args, ct_equal(plan->entry.name, "c++"));
    call.nvcc_pass = pass;
    return call.on_gpu ? ct_gpu_adapt(cx, plan, call) : ct_linker_adapt(cx, plan, call);
}

static void refuse_recursion(ct_context *cx, ct_plan *plan, const ct_call *call) {
    if (ct_equal(ct_env_get(plan->env, ACTIVE), call->compilers->id)) {
        ct_fail(cx, CT_FAILED,
                "the compiler %s calls crosstie's wrapper\n  the two would call each other for ever\n"
                "  name the real compiler in CC and CXX, and generate again",
                call->driver->command.items[0]);
    }
    if (ct_driver_has(call->driver, CT_TRAIT_INDIRECT)) {
        ct_env_set(cx, &plan->env, ACTIVE, call->compilers->id);
    }
}

static const char *driver_origin(const ct_call *call) {
    bool is_cuda = call->on_gpu && ct_equal(call->language, "cuda");
    if (call->runs_other_clang && !is_cuda) {
        return "tools.hipcc";
    }
    enum ct_field field = is_cuda && call->compilers->cuda_compiler_named ? CT_FIELD_CUDA_COMPILER
                          : !call->on_gpu && ct_call_uses_c_driver(call)  ? CT_FIELD_CC
                                                                          : CT_FIELD_CXX;
    return ct_compilers_origin(call->compilers, field);
}

/* Orders and hides, and returns what the audit has to know of that. */
static ct_audit *plan_headers(ct_context *cx, ct_plan *plan, ct_call *call, ct_added_flags *added) {
    ct_audit *audit = CT_NEW(cx, ct_audit);
    audit->dirs = ct_order_include_dirs(cx, plan, call);
    ct_list_extend(cx, &added->closing, ct_hide_families(cx, plan, call, &audit->dirs));
    ct_include_flags_add(cx, plan, call, &audit->dirs, added);
    if (audit->dirs.hides && ct_pch_may_reach_gcc(cx, call, &audit->dirs)) {
        CT_ADD(cx, &added->opening, "-include", CT_PCH_BLOCKER);
        added->blocks_pch = true;
        ct_plan_note(cx, plan, "adds -include " CT_PCH_BLOCKER ": gcc does not say what a precompiled header holds");
    }
    audit->module_map = ct_layering_add_module_map(cx, plan, call, &audit->dirs, added);
    if (!call->links) {
        ct_order_frameworks(cx, call);
    }
    return audit;
}

void ct_compiler_plan(ct_context *cx, ct_plan *plan, ct_list args) {
    ct_call given = read_call(cx, plan, args);
    if (given.runs_nvcc) {
        ct_nvcc_plan(cx, plan, &given);
        return;
    }
    ct_stamps_verify(cx, given.driver->files, "compiler");
    refuse_recursion(cx, plan, &given);
    if (ct_driver_has(given.driver, CT_TRAIT_INDIRECT)) {
        plan->env = ct_login_restore(cx, plan->entry.bin, plan->env);
    }
    ct_plan_note(cx, plan, "runs %s: from %s", ct_quote_command(cx, given.driver->command), driver_origin(&given));
    given = ct_served_libraries_link(cx, plan, given);
    ct_call call = ct_site_flags_add(cx, plan, given);

    ct_added_flags added = {.opening = ct_stack_flags(cx, plan, &call)};
    if (call.runs_other_clang) {
        CT_ADD(cx, &added.closing, "-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument");
    }
    ct_audit *audit = call.sources.count ? plan_headers(cx, plan, &call, &added) : NULL;
    /* The site's flags and ours reach steps that have no use for some of them. */
    bool has_additions = call.args.count > given.args.count || (audit && audit->dirs.hides) || call.links;
    if (ct_driver_is_clang(call.driver) && has_additions) {
        ct_list_add(cx, &added.closing, "-Qunused-arguments");
    }

    ct_list rest = ct_command_args(cx, &call, &added);
    if (audit && !call.is_query) {
        audit->call = call;
        audit->added = added;
        ct_list_extend(cx, &rest, ct_audit_prepare(cx, plan, audit));
    }
    if (call.links) {
        ct_list_extend(cx, &rest, ct_site_flags_link_last(cx, plan, &call));
        ct_list_extend(cx, &rest, ct_rpath_prepare(cx, plan, &call));
    }
    if (ct_command_names_binutils(&call)) {
        ct_plan_note(cx, plan, "adds -B: the site's as and ld come before any others");
    }
    plan->command = ct_command_start(cx, &call, &added, plan->entry.bin);
    ct_list_extend(cx, &plan->command, ct_command_shorten(cx, plan, rest));
}
