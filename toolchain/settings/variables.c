#include "settings/variables.h"

#include <fnmatch.h>

#include "base/env.h"
#include "base/secret.h"

/* What differs between users, or holds secrets, is left out. */
ct_list ct_variables_for_compilers(void) {
    static const char *patterns[] = {
        /* gcc, clang and ld */
        "GCC_EXEC_PREFIX", "COMPILER_PATH", "LD_RUN_PATH", "SOURCE_DATE_EPOCH", "CCC_OVERRIDE_OPTIONS",
        "CLANG_NO_DEFAULT_CONFIG",
        /* Spack, Nix, Guix and EasyBuild */
        "!SPACK_OLD_*", "!SPACK_COLOR", "!SPACK_DEBUG", "!SPACK_ENV_VIEW", "!SPACK_LOADED_HASHES", "!SPACK_SHELL",
        "SPACK_*", "!NIX_BUILD_CORES", "!NIX_CONFIG", "!NIX_LOG_FD", "!NIX_PATH", "!NIX_*PROFILE*", "!NIX_REMOTE",
        "!NIX_SSL_CERT_FILE", "!NIX_GCROOT", "NIX_*", "GUIX_LD_WRAPPER_*", "CROSS_*_PATH", "EBROOT*", "EBVERSION*",
        /* Cray */
        "CRAY*", "PE_*", "XTPE_*", "PKG_CONFIG_PATH", "PKG_CONFIG_LIBDIR", "CC_X86_64", "CC_AARCH64", "GCC_PATH",
        "GCC_PREFIX", "GCC_VERSION", "GNU_VERSION", "NVIDIA_PATH", "NVIDIA_VERSION", "AMD_COMPILER_*",
        "ROCM_COMPILER_*", "CUDATOOLKIT_HOME", "AOCC_*", "LIBSCI_*",
        /* Intel and NVIDIA */
        "INTEL_*", "__INTEL_*", "ONEAPI_*", "CMPLR_ROOT", "MKLROOT", "TBBROOT", "IPPROOT", "DALROOT", "IC*CFG",
        "GXX_ROOT", "GXX_INCLUDE", "GCCROOT", "NVHPC*", "NVLOCALRC", "NVCC_*",
        /* MPI */
        "I_MPI_*", "OMPI_CC", "OMPI_CXX", "OMPI_MPIC*", "OMPI_*FLAGS", "OMPI_LIBS", "OPAL_*", "MPICH_*", "MPICC_*",
        "MPICXX_*",
        /* launchers */
        "!CCACHE_LOGFILE", "CCACHE_*", "SCCACHE_*", "DISTCC_*", "ICECC_*",
        /* licence servers */
        "*_LICEN[CS]E", "*LICEN[CS]E_FILE", "*LICEN[CS]E_DIR", "*LICEN[CS]E_PATH", "*LICEN[CS]E_SERVER",
        "*LICEN[CS]E_HOST", "LM_PROJECT", "FLEXLM_*",
        /* SDKs */
        "SDKROOT", "DEVELOPER_DIR", "MACOSX_DEPLOYMENT_TARGET", "CONDA_BUILD_SYSROOT", "ROCM_PATH",
        "!HIP_VISIBLE_DEVICES", "HIP_*", "HIPCC_*", NULL};
    return ct_list_from_array(patterns);
}

ct_list ct_variables_for_python(void) {
    static const char *patterns[] = {
        "PYTHONPATH",     "PYTHONHOME",      "EBPYTHONPREFIXES", "PYTHONNOUSERSITE", "PYTHONUSERBASE",
        "NIX_PYTHONPATH", "GUIX_PYTHONPATH", "LD_LIBRARY_PATH",  "DYLD_*_PATH",      NULL};
    return ct_list_from_array(patterns);
}

enum verdict { UNWANTED, SELECTED, WITHHELD };

static enum verdict judge(ct_context *cx, ct_list patterns, const char *entry) {
    const char *name = ct_pair_name(cx, entry);
    if (ct_list_has(patterns, name)) {
        return SELECTED;
    }
    CT_EACH(pattern, patterns) {
        bool excludes = *pattern == '!';
        if (fnmatch(excludes ? pattern + 1 : pattern, name, 0) != 0) {
            continue;
        }
        if (excludes) {
            return UNWANTED;
        }
        return ct_is_harmless(cx, entry) ? SELECTED : WITHHELD;
    }
    return UNWANTED;
}

static ct_list with_verdict(ct_context *cx, ct_list env, ct_list patterns, enum verdict verdict) {
    ct_list entries = {0};
    CT_EACH(entry, env) {
        if (strchr(entry, '=') && judge(cx, patterns, entry) == verdict) {
            ct_list_add(cx, &entries, entry);
        }
    }
    return entries;
}

ct_list ct_variables_matching(ct_context *cx, ct_list env, ct_list patterns) {
    return with_verdict(cx, env, patterns, SELECTED);
}

ct_list ct_variables_withheld(ct_context *cx, ct_list env, ct_list patterns) {
    return with_verdict(cx, env, patterns, WITHHELD);
}
