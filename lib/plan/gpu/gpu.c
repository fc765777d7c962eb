#include "plan/gpu/gpu.h"

#include "base/path.h"

/* Options that change the code, and so must not be lost when the other compiler runs. */
static const struct {
    const char *clang, *nvcc;
} equivalents[] = {
    {"-fgpu-flush-denormals-to-zero", "ftz=true"}, {"-fcuda-flush-denormals-to-zero", "ftz=true"},
    {"-fgpu-rdc", "relocatable-device-code=true"}, {"-fcuda-rdc", "relocatable-device-code=true"},
    {"-ffp-contract=off", "fmad=false"},
};

static bool is_for_nvcc(const ct_arg *arg) { return ct_has_prefix(arg->option->name, "-nvcc_options"); }

static bool is_clangs_gpu_flag(const char *arg) {
    return ct_has_prefix(arg, "-fgpu-") || ct_has_prefix(arg, "-fno-gpu-") || ct_has_prefix(arg, "-fcuda-") ||
           ct_has_prefix(arg, "-fno-cuda-");
}

static ct_args args_for_nvcc(ct_context *cx, ct_args given) {
    ct_args adapted = {0};
    CT_EACH_ARG(arg, given) {
        for (size_t i = 0; i < CT_COUNT(equivalents); i++) {
            if (ct_equal(arg->text, equivalents[i].clang)) {
                ct_args_parse(cx, &adapted, CT_LIST("-nvcc_options", equivalents[i].nvcc), NULL);
            }
        }
        if (!is_clangs_gpu_flag(arg->text) && !ct_equal(arg->text, "--cuda_log")) {
            ct_args_add(cx, &adapted, *arg);
        }
    }
    return adapted;
}

static void add_clang_equivalent(ct_context *cx, ct_args *args, const char *nvcc_option) {
    for (size_t i = 0; i < CT_COUNT(equivalents); i++) {
        if (ct_equal(nvcc_option, equivalents[i].nvcc)) {
            ct_args_parse(cx, args, CT_LIST(equivalents[i].clang), NULL);
            return;
        }
    }
}

static ct_args args_for_clang(ct_context *cx, const ct_call *call, const char *language) {
    ct_args adapted = {0};
    /* Sources that ask for this language rely on what their own crosstool adds. */
    if (ct_equal(call->language, "rocm")) {
        ct_args_parse(cx, &adapted, CT_LIST("-include", "hip/hip_runtime.h", "-fgpu-flush-denormals-to-zero"), NULL);
    }
    CT_EACH_ARG(arg, call->args) {
        if (ct_arg_is(arg, CT_LANGUAGE) && ct_equal(arg->value, "rocm")) {
            ct_args_add(cx, &adapted, ct_arg_with_value(cx, arg, language));
        } else if (ct_equal(arg->option->name, "-Xcuda-fatbinary=")) {
            ct_args_parse(cx, &adapted, CT_LIST("-Xcuda-fatbinary", arg->value), NULL);
        } else if (is_for_nvcc(arg)) {
            add_clang_equivalent(cx, &adapted, arg->value);
        } else if (!ct_list_has(CT_LIST("-fno-canonical-system-headers", "--cuda_log", "--rocm_log"), arg->text)) {
            ct_args_add(cx, &adapted, *arg);
        }
    }
    return adapted;
}

static ct_call for_clang(ct_context *cx, ct_call call, ct_list command, const char *language) {
    const ct_driver *host = &call.compilers->cxx;
    if (!ct_list_equal(command, host->command)) {
        ct_driver *driver = CT_NEW(cx, ct_driver);
        *driver =
            (ct_driver){.command = command, .kind = CT_CLANG, .flags = host->flags, .traits = CT_TRAIT_PREFIX_MAP};
        call.driver = driver;
        call.runs_other_clang = true;
    }
    call.args = args_for_clang(cx, &call, language);
    call.language = language;
    for (size_t i = 0; i < call.sources.count; i++) {
        if (ct_equal(call.sources.items[i].language, "rocm")) {
            call.sources.items[i].language = language;
        }
    }
    return call;
}

static const char *source_name(const ct_call *call) {
    return call->sources.count ? call->sources.items[0].path : "this source";
}

/* rules_ml_toolchain's sources leave the architectures to its toolchain, which ours displaces. */
static void add_amd_gpus(ct_context *cx, ct_plan *plan, ct_call *call) {
    CT_EACH_ARG(arg, call->args) {
        if (ct_has_prefix(arg->text, "--offload-arch") || ct_has_prefix(arg->text, "--amdgpu-target") ||
            ct_has_prefix(arg->text, "--cuda-gpu-arch")) {
            return;
        }
    }
    CT_EACH(gpu, call->compilers->amd_gpus) {
        ct_args_parse(cx, &call->args, CT_LIST(CT_CONCAT(cx, "--offload-arch=", gpu)), NULL);
        ct_plan_note(cx, plan, "adds --offload-arch=%s: from TF_ROCM_AMDGPU_TARGETS", gpu);
    }
}

static ct_call adapt_hip(ct_context *cx, ct_plan *plan, ct_call call) {
    const ct_compilers *compilers = call.compilers;
    add_amd_gpus(cx, plan, &call);
    if (compilers->tools[CT_HIPCC].count) {
        ct_stamps_verify(cx, compilers->hipcc_files, "compiler");
        ct_list our_hipcc = {0};
        ct_list_add(cx, &our_hipcc, ct_path_join(cx, plan->entry.bin, "hipcc"));
        return for_clang(cx, call, our_hipcc, "hip");
    }
    if (!ct_driver_is_clang(&compilers->cxx)) {
        ct_fail(cx, CT_FAILED,
                "%s needs a HIP compiler\n  no hipcc was under ROCM_PATH or on PATH at generation\n"
                "  set ROCM_PATH, or %s.tools.hipcc in crosstie.yaml",
                source_name(&call), ct_role_names[compilers->role]);
    }
    return for_clang(cx, call, compilers->cxx.command, "hip");
}

static bool names_a_toolkit(ct_context *cx, const ct_call *call) {
    ct_list flags = ct_list_copy(cx, call->compilers->cuda_clang);
    ct_list_extend(cx, &flags, call->compilers->cxx.flags);
    CT_EACH_ARG(arg, call->args) {
        ct_list_add(cx, &flags, arg->text);
    }
    CT_EACH(flag, flags) {
        if (ct_has_prefix(flag, "--cuda-path") || ct_equal(flag, "-nogpuinc") || ct_equal(flag, "-nocudainc")) {
            return true;
        }
    }
    return false;
}

static bool needs_nvcc(const ct_call *call) {
    if (!call->compilers->cuda_clang.count) {
        return true;
    }
    CT_EACH_ARG(arg, call->args) {
        if (is_for_nvcc(arg)) {
            return !call->compilers->cuda_compiler_named;
        }
    }
    return false;
}

static ct_call adapt_cuda(ct_context *cx, ct_plan *plan, ct_call call) {
    const ct_compilers *compilers = call.compilers;
    bool names_toolkit = names_a_toolkit(cx, &call);
    call.runs_nvcc = needs_nvcc(&call);
    if (!compilers->nvcc.count && (call.runs_nvcc || !(names_toolkit || compilers->cuda_path))) {
        ct_fail(cx, CT_FAILED,
                "%s needs a CUDA compiler\n  no nvcc was under CUDA_HOME or CUDA_PATH, or on PATH, at generation\n"
                "  set cuda.path or cuda.compiler in crosstie.yaml",
                source_name(&call));
    }
    ct_stamps_verify(cx, call.runs_nvcc ? compilers->nvcc_files : compilers->cuda_clang_files, "compiler");
    if (call.runs_nvcc) {
        call.args = args_for_nvcc(cx, call.args);
        return call;
    }
    if (compilers->cuda_path && !names_toolkit) {
        ct_args_parse(cx, &call.args, CT_LIST(CT_CONCAT(cx, "--cuda-path=", compilers->cuda_path)), NULL);
        ct_plan_note(cx, plan, "adds --cuda-path: from %s", ct_compilers_origin(compilers, CT_FIELD_CUDA_PATH));
    }
    return for_clang(cx, call, compilers->cuda_clang, "cuda");
}

ct_call ct_gpu_adapt(ct_context *cx, ct_plan *plan, ct_call call) {
    return ct_equal(call.language, "cuda") ? adapt_cuda(cx, plan, call) : adapt_hip(cx, plan, call);
}
