#include "diagnose/vendored.h"

#include "base/texts.h"

enum { LLVM_INDEX = 0 };

static const struct {
    const char *name;
    ct_texts header_prefixes;
} LIBRARIES[] = {
    [LLVM_INDEX] = {"llvm",
                    CT_TEXTS("llvm/", "llvm-", "mlir/", "mlir-c/", "clang/AST", "clang/Basic", "clang-c/", "lld/")},
    {"protobuf", CT_TEXTS("google/protobuf/")},
    {"absl", CT_TEXTS("absl/")},
    {"abseil", CT_TEXTS("absl/")},
    {"grpc", CT_TEXTS("grpc/", "grpcpp/")},
    {"boringssl", CT_TEXTS("openssl/")},
    {"flatbuffers", CT_TEXTS("flatbuffers/")},
    {"googletest", CT_TEXTS("gtest/", "gmock/")},
    {"eigen", CT_TEXTS("Eigen/", "eigen3/")},
    {"pybind11", CT_TEXTS("pybind11/")},
    {"icu", CT_TEXTS("unicode/")},
    {"curl", CT_TEXTS("curl/")},
    {"re2", CT_TEXTS("re2/")},
    {"snappy", CT_TEXTS("snappy")},
    {"zlib", CT_TEXTS("zlib.h", "zconf.h")},
    {"png", CT_TEXTS("png.h", "pngconf.h", "pnglibconf.h")},
    {"jpeg", CT_TEXTS("jpeglib.h", "jconfig.h", "jmorecfg.h")},
};
_Static_assert(CT_COUNT(LIBRARIES) <= 8 * sizeof(ct_library_set), "each library needs a bit in ct_library_set");

static ct_library_set bit_of(size_t index) { return (ct_library_set)1 << index; }

ct_library_set ct_libraries_with_header(const char *header) {
    ct_library_set found = 0;
    for (size_t i = 0; i < CT_COUNT(LIBRARIES); i++) {
        for (ct_texts prefix = LIBRARIES[i].header_prefixes; *prefix; prefix++) {
            if (*header == **prefix && ct_has_prefix(header, *prefix)) {
                found |= bit_of(i);
            }
        }
    }
    return found;
}

ct_library_set ct_libraries_named_in(const char *name) {
    ct_library_set found = 0;
    for (size_t i = 0; i < CT_COUNT(LIBRARIES); i++) {
        if (strstr(name, LIBRARIES[i].name)) {
            found |= bit_of(i);
        }
    }
    return found;
}

bool ct_libraries_has_llvm(ct_library_set libraries) { return libraries & bit_of(LLVM_INDEX); }
