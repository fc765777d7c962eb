#include "plan/gpu/nvcc.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/quote.h"
#include "cc/depfile.h"
#include "plan/gpu/nvcc_pass.h"
#include "plan/site_flags.h"

#define ALLOW_UNSUPPORTED "--allow-unsupported-compiler"

/* Applies a flag such as --cuda-gpu-arch=sm_70,sm_80 or --no-cuda-gpu-arch=all to a list of numbers. */
static void choose_architectures(ct_context *cx, ct_list *chosen, const ct_arg *arg) {
    bool removes = ct_has_prefix(arg->text, "--no-");
    ct_list architectures = ct_list_split(cx, arg->value, ",");
    CT_EACH(architecture, architectures) {
        const char *underscore = strchr(architecture, '_'), *number = underscore ? underscore + 1 : architecture;
        bool removes_all = removes && ct_equal(number, "all");
        ct_list kept = {0};
        CT_EACH(other, *chosen) {
            if (!ct_equal(other, number) && !removes_all) {
                ct_list_add(cx, &kept, other);
            }
        }
        if (!removes) {
            ct_list_add(cx, &kept, number);
        }
        *chosen = kept;
    }
}

static void add_nvcc_option(ct_context *cx, const char *option, ct_list *flags) {
    if (ct_equal(option, "relaxed-constexpr")) {
        option = "expt-relaxed-constexpr";
    }
    if (*option != '-') {
        option = CT_CONCAT(cx, "--", option);
    }
    ct_list_extend(cx, flags, ct_split_shell(cx, option, "-nvcc_options"));
}

static void translate_protocol(ct_context *cx, ct_args given, ct_list *flags) {
    ct_list code = {0}, ptx = {0};
    CT_EACH_ARG(arg, given) {
        if (ct_has_prefix(arg->option->name, "-Xcuda-fatbinary")) {
            ct_list_add(cx, flags, CT_CONCAT(cx, "--fatbin-options=", arg->value));
        } else if (ct_equal(arg->option->name, "-Xcuda-ptxas")) {
            ct_list_add(cx, flags, CT_CONCAT(cx, "--ptxas-options=", arg->value));
        } else if (ct_has_prefix(arg->option->name, "-nvcc_options")) {
            add_nvcc_option(cx, arg->value, flags);
        } else if (ct_arg_is(arg, CT_GPU)) {
            choose_architectures(cx, strstr(arg->option->name, "ptx") ? &ptx : &code, arg);
        }
    }
    if (ct_list_has(ptx, "all")) {
        ptx = code;
    }
    CT_EACH(number, code) {
        ct_list_add(cx, flags, ct_format(cx, "-gencode=arch=compute_%s,code=sm_%s", number, number));
    }
    CT_EACH(number, ptx) {
        ct_list_add(cx, flags, ct_format(cx, "-gencode=arch=compute_%s,code=compute_%s", number, number));
    }
}

/* nvcc's own front end must read the same dialect, and knows each only by its final ISO name. */
static void add_standard(ct_context *cx, ct_args args, ct_list *flags) {
    static const struct {
        const char *draft, *year;
    } drafts[] = {{"0x", "11"}, {"1y", "14"}, {"1z", "17"}, {"2a", "20"}, {"2b", "23"}};
    const char *year = NULL;
    CT_EACH_ARG(arg, args) {
        if ((ct_has_prefix(arg->text, "-std=") || ct_has_prefix(arg->text, "--std=")) && strstr(arg->text, "++")) {
            year = strstr(arg->text, "++") + 2;
        }
    }
    for (size_t i = 0; i < CT_COUNT(drafts); i++) {
        if (ct_equal(year, drafts[i].draft)) {
            year = drafts[i].year;
        }
    }
    if (year) {
        ct_list_add(cx, flags, CT_CONCAT(cx, "-std=c++", year));
    }
}

/* conda's activation names a host compiler in these, which would run without our flags. */
static void drop_host_compiler(ct_context *cx, ct_list *env, const char *variable) {
    ct_list args = ct_list_split(cx, ct_env_get(*env, variable), " "), kept = {0};
    for (size_t i = 0; i < args.count; i++) {
        const char *arg = args.items[i];
        if (!ct_has_prefix(arg, "-ccbin") && !ct_has_prefix(arg, "--compiler-bindir")) {
            ct_list_add(cx, &kept, arg);
        } else if (!strchr(arg, '=')) {
            i++;
        }
    }
    ct_env_set(cx, env, variable, kept.count ? ct_list_join(cx, kept, " ") : NULL);
}

static ct_list nvcc_command(ct_context *cx, ct_plan *plan) {
    ct_list command = ct_list_copy(cx, plan->entry.compilers->nvcc);
    /* Through a link, since nvcc's shell would expand what is in the path of the checkout. */
    const char *host = ct_plan_scratch(cx, plan, "c++");
    const char *wrapper = ct_path_join(cx, ct_path_join(cx, ct_path_current(cx), plan->entry.bin), "c++");
    if (!ct_path_exists(host)) {
        ct_file_symlink(cx, wrapper, host);
    }
    CT_ADD(cx, &command, "-ccbin", host, "-x", "cu");
    return command;
}

static ct_nvcc_pass describe_passes(ct_context *cx, const ct_call *call) {
    ct_nvcc_pass pass = {.source = call->first_source, .depfile = ct_args_last(call->args, CT_DEPFILE)};
    if (!pass.depfile && (ct_args_have(call->args, "-MD") || ct_args_have(call->args, "-MMD"))) {
        pass.depfile = ct_path_with_suffix(cx, call->output ? call->output : ct_path_name(pass.source), ".d");
    }
    pass.target = call->output ? call->output : pass.source;
    CT_EACH_ARG(arg, call->args) {
        if (ct_has_prefix(arg->text, "-MT") || ct_has_prefix(arg->text, "-MQ")) {
            pass.target = arg->value;
        }
    }
    return pass;
}

static void refuse_special_name(ct_context *cx, const char *path) {
    if (strpbrk(path, "$`\"\\")) {
        ct_fail(cx, CT_FAILED,
                "nvcc cannot take the file name %s\n  its shell would act on $, `, \" and \\\n"
                "  rename the file, or set cuda.compiler to a clang in crosstie.yaml",
                path);
    }
}

static bool is_for_host_compiler(const ct_arg *arg) {
    return !ct_arg_is(arg, CT_GPU) && !ct_arg_is(arg, CT_LANGUAGE) && !ct_arg_has(arg, CT_DEPENDENCIES) &&
           !ct_has_prefix(arg->text, "-Xcuda-") && !ct_has_prefix(arg->text, "--cuda-");
}

static void sort_arg(ct_context *cx, const ct_arg *arg, ct_list *for_nvcc, ct_list *for_host) {
    if (ct_arg_is(arg, CT_OUTPUT)) {
        refuse_special_name(cx, arg->value);
        CT_ADD(cx, for_nvcc, "-o", arg->value);
    } else if (ct_arg_is(arg, CT_INPUT)) {
        refuse_special_name(cx, arg->value);
        ct_arg_spell(cx, for_nvcc, arg);
    } else if (ct_equal(arg->text, "-S") || ct_equal(arg->text, "-fsyntax-only")) {
        /* nvcc lacks these two, but its last pass can stop early. */
        ct_list_add(cx, for_nvcc, "-c");
        ct_arg_spell(cx, for_host, arg);
    } else if (ct_equal(arg->text, "-w")) {
        ct_list_add(cx, for_nvcc, "-w");
        ct_arg_spell(cx, for_host, arg);
    } else if (ct_arg_is(arg, CT_NO_LINK)) {
        ct_arg_spell(cx, for_nvcc, arg);
    } else if (is_for_host_compiler(arg)) {
        ct_arg_spell(cx, for_host, arg);
    }
}

void ct_nvcc_plan(ct_context *cx, ct_plan *plan, const ct_call *call) {
    const ct_compilers *compilers = call->compilers;
    ct_nvcc_pass pass = describe_passes(cx, call);
    plan->runs_nvcc = true;
    plan->depfile = ct_depfile_is_a_file(pass.depfile) ? pass.depfile : NULL;
    plan->command = nvcc_command(cx, plan);
    add_standard(cx, ct_site_flags_add(cx, plan, *call).args, &plan->command);
    /* TensorFlow and jax rely on their crosstool to add these, and pair nvcc with a newer clang than it knows. */
    if (ct_driver_is_clang(&compilers->cxx)) {
        CT_ADD(cx, &plan->command, "--expt-extended-lambda", "--expt-relaxed-constexpr", ALLOW_UNSUPPORTED);
    }
    translate_protocol(cx, call->args, &plan->command);
    ct_list host_flags = {0};
    CT_EACH_ARG(arg, call->args) {
        sort_arg(cx, arg, &plan->command, &host_flags);
    }
    drop_host_compiler(cx, &plan->env, "NVCC_PREPEND_FLAGS");
    drop_host_compiler(cx, &plan->env, "NVCC_APPEND_FLAGS");
    enum ct_field chosen_by = compilers->cuda_compiler_named ? CT_FIELD_CUDA_COMPILER : CT_FIELD_CUDA_PATH;
    ct_plan_note(cx, plan, "runs %s: from %s", plan->command.items[0], ct_compilers_origin(compilers, chosen_by));
    ct_nvcc_pass_prepare(cx, plan, pass, host_flags);
}

/* nvcc's own words for a host compiler that it refuses name none of our settings. */
void ct_nvcc_explain_failure(ct_context *cx, ct_plan *plan) {
    const ct_compilers *compilers = plan->entry.compilers;
    const char *empty = ct_plan_scratch(cx, plan, "empty.cu");
    ct_file_put(cx, empty, "");
    ct_process trial = {.command = nvcc_command(cx, plan), .env = plan->env, .capture = CT_CAPTURE_APART};
    CT_ADD(cx, &trial.command, "-E", empty, "-o", ct_plan_scratch(cx, plan, "empty.ii"));
    if (ct_list_has(plan->command, ALLOW_UNSUPPORTED)) {
        ct_list_add(cx, &trial.command, ALLOW_UNSUPPORTED);
    }
    if (!ct_process_run(cx, &trial) && (strstr(trial.errors, "unsupported") || strstr(trial.errors, "not supported"))) {
        ct_fail(cx, CT_FAILED,
                "%s refuses the host compiler %s\n  its reason is printed above\n"
                "  name another in CXX or %s.cxx, or another CUDA in cuda.path; or, at your own risk, "
                "set cuda.compiler to `nvcc " ALLOW_UNSUPPORTED "`",
                compilers->nvcc.items[0], compilers->cxx.command.items[0], ct_role_names[compilers->role]);
    }
}
