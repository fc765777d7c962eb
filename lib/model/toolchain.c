#include "model/toolchain.h"

#include <fnmatch.h>

#include "base/path.h"

const ct_tool_info ct_tools[CT_TOOL_COUNT] = {
    [CT_AR] = {"ar", "AR"},
    [CT_AS] = {"as", "AS"},
    [CT_DWP] = {"dwp", NULL},
    [CT_GCOV] = {"gcov", "GCOV"},
    [CT_HIPCC] = {"hipcc", NULL},
    [CT_LD] = {"ld", "LD"},
    [CT_LIBTOOL] = {"libtool", "LIBTOOL"},
    [CT_LLVM_COV] = {"llvm-cov", "BAZEL_LLVM_COV"},
    [CT_LLVM_PROFDATA] = {"llvm-profdata", "BAZEL_LLVM_PROFDATA"},
    [CT_NM] = {"nm", "NM"},
    [CT_OBJCOPY] = {"objcopy", "OBJCOPY"},
    [CT_OBJDUMP] = {"objdump", "OBJDUMP"},
    [CT_STRIP] = {"strip", "STRIP"},
};

const char *const ct_role_names[] = {[CT_TARGET] = "target", [CT_EXEC] = "exec"};
const char *const ct_compiler_kind_names[] = {[CT_GCC] = "gcc", [CT_CLANG] = "clang"};

const char *const ct_field_names[] = {
    [CT_FIELD_CC] = "cc",
    [CT_FIELD_CXX] = "cxx",
    [CT_FIELD_CPPFLAGS] = "cppflags",
    [CT_FIELD_CFLAGS] = "cflags",
    [CT_FIELD_CXXFLAGS] = "cxxflags",
    [CT_FIELD_LDFLAGS] = "ldflags",
    [CT_FIELD_LINK_LAST] = "link_last",
    [CT_FIELD_PREFIXES] = "prefixes",
    [CT_FIELD_CUDA_COMPILER] = "cuda.compiler",
    [CT_FIELD_CUDA_PATH] = "cuda.path",
};

static const struct {
    enum ct_trait trait;
    const char *name;
} traits_by_name[] = {
    {CT_TRAIT_INDIRECT, "indirect"},
    {CT_TRAIT_STDC_PREDEF, "stdc-predef"},
    {CT_TRAIT_PREFIX_MAP, "prefix-map"},
    {CT_TRAIT_CANONICAL_HEADERS, "canonical-headers"},
    {CT_TRAIT_NO_CXX_MODULES, "no-cxx-modules"},
    {CT_TRAIT_DYNAMIC, "dynamic"},
    {CT_TRAIT_NO_WP_V, "no-wp-v"},
    {CT_TRAIT_NO_LINKER_STATE, "no-linker-state"},
    {CT_TRAIT_GNU_LD, "gnu-ld"},
};

ct_list ct_trait_names(ct_context *cx, unsigned traits) {
    ct_list names = {0};
    for (size_t i = 0; i < CT_COUNT(traits_by_name); i++) {
        if (traits & traits_by_name[i].trait) {
            ct_list_add(cx, &names, traits_by_name[i].name);
        }
    }
    return names;
}

unsigned ct_traits_named(ct_list names) {
    unsigned traits = 0;
    for (size_t i = 0; i < CT_COUNT(traits_by_name); i++) {
        if (ct_list_has(names, traits_by_name[i].name)) {
            traits |= traits_by_name[i].trait;
        }
    }
    return traits;
}

const char *ct_compilers_origin(const ct_compilers *compilers, enum ct_field field) {
    return compilers->origins[field] ? compilers->origins[field] : ct_field_names[field];
}

bool ct_compilers_link_libraries(const ct_compilers *compilers) {
    CT_EACH(flag, compilers->link_last) {
        if (ct_has_prefix(flag, "-l") || strstr(flag, ",-l") || strstr(flag, ".so") || strstr(flag, ".a,") ||
            ct_has_suffix(flag, ".a")) {
            return true;
        }
    }
    return false;
}

ct_list ct_llvm_families(void) {
    static const char *names[] = {"llvm", "llvm-c", "mlir", "mlir-c", "clang", "clang-c", "lld", "lldb", "polly", NULL};
    return ct_list_from_array(names);
}

bool ct_is_dropped(ct_list patterns, const char *text) {
    CT_EACH(pattern, patterns) {
        if (text && (fnmatch(pattern, text, 0) == 0 || (*pattern == '/' && ct_path_within(text, pattern)))) {
            return true;
        }
    }
    return false;
}

bool ct_triple_is_darwin(const char *triple) { return strstr(triple, "-darwin") || strstr(triple, "-macos"); }
