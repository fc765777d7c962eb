#include "plan/gpu/hipcc.h"

#include "base/env.h"
#include "base/quote.h"
#include "cc/args.h"

#define APPENDED_FLAGS "HIPCC_COMPILE_FLAGS_APPEND"

static bool hipcc_acts_on(const ct_arg *arg) {
    if (arg->passed_via != CT_DIRECT) {
        return false;
    }
    if (ct_arg_selects_work(arg) || ct_arg_is(arg, CT_GPU)) {
        return true;
    }
    if (ct_arg_is(arg, CT_LIBRARY_DIR) || ct_arg_is(arg, CT_LIBRARY) || ct_arg_is(arg, CT_LINKER_ARGS)) {
        return true;
    }
    return ct_has_prefix(arg->text, "-O") || ct_has_prefix(arg->text, "--amd") || ct_has_prefix(arg->text, "--hipcc") ||
           ct_has_suffix(arg->text, "gpu-rdc") || ct_equal(arg->text, "--genco");
}

void ct_hipcc_plan(ct_context *cx, ct_plan *plan, ct_list args) {
    ct_list all = ct_list_copy(cx, plan->entry.compilers->tools[CT_HIPCC]), for_clang = {0};
    ct_args parsed = {0};
    ct_list_extend(cx, &all, args);
    ct_args_parse(cx, &parsed, all, NULL);
    CT_EACH_ARG(arg, parsed) {
        ct_arg_spell(cx, hipcc_acts_on(arg) ? &plan->command : &for_clang, arg);
    }
    const char *file = ct_quote_shell(cx, CT_CONCAT(cx, "@", ct_plan_write_response(cx, plan, "hip-flags", for_clang)));
    const char *sites = ct_env_get(plan->env, APPENDED_FLAGS);
    ct_env_set(cx, &plan->env, APPENDED_FLAGS, CT_CONCAT(cx, sites ? sites : "", " ", file));
    plan->program = plan->command.items[0];
}
