#include "probe/cuda.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/process.h"
#include "probe/drivers.h"

#define CLANGS_DEFAULT "/usr/local/cuda"

static const char *find_nvcc(ct_context *cx, const ct_prober *prober, ct_setting path) {
    const char *root = ct_list_first(path.values);
    const char *nvcc = root ? ct_prober_which(cx, prober, ct_path_join(cx, root, "bin/nvcc")) : NULL;
    if (!nvcc && path.origin.kind != CT_FROM_FILE) {
        nvcc = ct_prober_which(cx, prober, "nvcc");
    }
    /* It looks for its other parts beside the name that it was called by. A link to ccache has to stay. */
    const char *real = nvcc ? ct_inputs_real(cx, prober->inputs, nvcc) : NULL;
    return real && ct_has_suffix(real, "/nvcc") ? real : nvcc;
}

/* conda keeps the headers only in a directory for each machine. Debian's toolkit has no one directory. */
static const char *toolkit_at(ct_context *cx, const ct_prober *prober, const ct_machine *machine, const char *root) {
    const char *cpu = ct_equal(machine->cpu, "aarch64") ? "sbsa" : machine->cpu;
    ct_list dirs = CT_LIST(root, ct_format(cx, "%s/targets/%s-linux", root, cpu));
    CT_EACH(dir, dirs) {
        if (ct_inputs_exists(cx, prober->inputs, ct_path_join(cx, dir, "include/cuda.h")) &&
            ct_inputs_exists(cx, prober->inputs, ct_path_join(cx, dir, "nvvm"))) {
            return dir;
        }
    }
    return NULL;
}

static const char *standard_flag(long cxx_standard) {
    if (cxx_standard >= 202000) {
        return "-std=gnu++20";
    }
    return cxx_standard >= 201700 ? "-std=gnu++17" : "-std=gnu++14";
}

/* The flags of a call were chosen for the site's C++ compiler, and take its defaults for granted. */
static void add_host_defaults(ct_context *cx, const ct_toolset *toolset, ct_list *command) {
    ct_list_add(cx, command, standard_flag(toolset->cxx_standard));
    if (!toolset->native) {
        ct_list_add(cx, command, CT_CONCAT(cx, "--target=", toolset->compilers.triple));
    }
}

static void choose_compiler(ct_context *cx, const ct_prober *prober, ct_toolset *toolset, const char *nvcc) {
    ct_compilers *compilers = &toolset->compilers;
    ct_setting named = ct_prober_setting(cx, prober, CT_TARGET_SCOPE, CT_KEY_CUDA_COMPILER);
    const char *name = ct_list_first(named.values);
    bool names_nvcc =
        name && strstr(ct_path_name(named.values.items[ct_driver_index(cx, prober, named.values)]), "nvcc");
    bool means_cxx = !name || ct_list_equal(named.values, CT_LIST("clang")) || ct_equal(name, "cxx");
    /* Recorded for clang too, which needs the ptxas beside it. */
    ct_list_add_optional(cx, &compilers->nvcc, nvcc);
    if (nvcc && ct_equal(name, "nvcc")) {
        ct_list_extend(cx, &compilers->nvcc, ct_list_tail(cx, named.values, 1));
    } else if (names_nvcc) {
        compilers->nvcc = ct_prober_require(cx, prober, named, "CUDA compiler");
    } else if (compilers->cxx.kind == CT_CLANG && means_cxx) {
        compilers->cuda_clang = ct_list_copy(cx, compilers->cxx.command);
        ct_list_extend(cx, &compilers->cuda_clang, ct_list_tail(cx, named.values, 1));
    } else if (name) {
        compilers->cuda_clang = ct_prober_require(cx, prober, named, "CUDA compiler");
        add_host_defaults(cx, toolset, &compilers->cuda_clang);
    }
    compilers->cuda_compiler_named = named.origin.kind != CT_UNSET;
    ct_toolset_add_origin(cx, toolset, CT_FIELD_CUDA_COMPILER, named.origin.text);
}

/* nvcc 13 hides kernels and their templates from other files and libraries. Projects rely on their own crosstool to
 * undo that. */
static void keep_kernels_visible(ct_context *cx, ct_compilers *compilers) {
    enum { FIRST_TO_HIDE = 13 };
    ct_process version = {.command = ct_list_copy(cx, compilers->nvcc),
                          .env = compilers->env,
                          .capture = CT_CAPTURE_ALL,
                          .time_limit = CT_PROBE_TIME_LIMIT};
    ct_list_add(cx, &version.command, "--version");
    const char *release = ct_process_run(cx, &version) ? strstr(version.output, "release ") : NULL;
    if (!release || strtol(release + strlen("release "), NULL, 10) < FIRST_TO_HIDE) {
        return;
    }
    const char *given = ct_list_join(cx, compilers->nvcc, " ");
    ct_list options = CT_LIST("device-entity-has-hidden-visibility", "static-global-template-stub");
    CT_EACH(option, options) {
        ct_list_add_optional(cx, &compilers->nvcc,
                             strstr(given, option) ? NULL : CT_CONCAT(cx, "--", option, "=false"));
    }
}

/* `root` is the directory that `origin` names, or NULL. */
static void choose_toolkit(ct_context *cx, const ct_prober *prober, ct_toolset *toolset, const char *root,
                           const char *origin) {
    ct_compilers *compilers = &toolset->compilers;
    const char *nvcc = compilers->nvcc.count ? ct_inputs_real(cx, prober->inputs, compilers->nvcc.items[0]) : NULL;
    if (root) {
        const char *toolkit = toolkit_at(cx, prober, toolset->machine, root);
        compilers->cuda_path = toolkit ? toolkit : root;
    } else if (nvcc) {
        origin = "the nvcc on PATH";
        compilers->cuda_path = toolkit_at(cx, prober, toolset->machine, ct_path_parent(cx, ct_path_parent(cx, nvcc)));
    } else if (compilers->cuda_clang.count) {
        origin = CLANGS_DEFAULT;
        compilers->cuda_path = toolkit_at(cx, prober, toolset->machine, CLANGS_DEFAULT);
    }
    if (compilers->cuda_path) {
        ct_toolset_add_origin(cx, toolset, CT_FIELD_CUDA_PATH, origin);
    }
}

static ct_stamps stamp_compiler(ct_context *cx, const ct_prober *prober, ct_list command) {
    ct_stamps stamps = {0};
    const char *program = command.count ? ct_driver_program(cx, prober, command) : NULL;
    if (program) {
        CT_PUSH(cx, &stamps, ct_stamp_file(cx, program));
    }
    return stamps;
}

ct_toolset ct_cuda_choose(ct_context *cx, const ct_prober *prober, ct_toolset toolset) {
    ct_setting path = ct_prober_setting(cx, prober, CT_TARGET_SCOPE, CT_KEY_CUDA_PATH);
    const char *root = ct_list_first(path.values);
    bool is_off = false;
    if (root && !ct_inputs_is_dir(cx, prober->inputs, root)) {
        is_off = ct_equal(ct_path_name(root), "none");
        if (!is_off && path.origin.kind != CT_FROM_ENV) {
            ct_fail(cx, CT_BAD_INPUT,
                    "%s is not a folder\n  %s names it\n  name the folder that holds CUDA's bin/ and include/", root,
                    path.origin.text);
        }
        root = NULL;
    }
    if (!is_off) {
        choose_compiler(cx, prober, &toolset, find_nvcc(cx, prober, path));
        choose_toolkit(cx, prober, &toolset, root, path.origin.text);
    }
    if (toolset.compilers.nvcc.count) {
        keep_kernels_visible(cx, &toolset.compilers);
    }
    toolset.compilers.amd_gpus =
        ct_list_split(cx, ct_settings_text(cx, prober->settings, CT_TARGET_SCOPE, CT_KEY_AMD_GPUS), ", ");
    if (toolset.compilers.tools[CT_HIPCC].count) {
        add_host_defaults(cx, &toolset, &toolset.compilers.tools[CT_HIPCC]);
    }
    ct_compilers *compilers = &toolset.compilers;
    compilers->nvcc_files = stamp_compiler(cx, prober, compilers->nvcc);
    compilers->cuda_clang_files = stamp_compiler(cx, prober, compilers->cuda_clang);
    compilers->hipcc_files = stamp_compiler(cx, prober, compilers->tools[CT_HIPCC]);
    return toolset;
}
