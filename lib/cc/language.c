#include "cc/language.h"

#include "base/path.h"

enum { C = CT_READS_HEADERS, CXX = CT_IS_CXX | CT_READS_HEADERS };

static const ct_language languages[] = {
    {"c", C, ".c.", NULL},
    {"c++", CXX, ".cc.cp.cpp.cxx.c++.C.CC.CPP.CXX.C++.ixx.", NULL},
    {"c++-module", CXX, ".cppm.ccm.cxxm.c++m.", NULL},
    {"c-header", C | CT_IS_HEADER, ".h.", NULL},
    {"c++-header", CXX | CT_IS_HEADER, ".hh.hp.hpp.hxx.h++.H.HPP.tcc.", NULL},
    {"c++-system-header", CXX | CT_IS_HEADER, "", NULL},
    {"c++-user-header", CXX | CT_IS_HEADER, "", NULL},
    {"c++-header-unit-header", CXX | CT_IS_HEADER, "", NULL},
    {"objective-c", C, ".m.", NULL},
    {"objective-c++", CXX, ".mm.M.", NULL},
    {"objective-c-header", C | CT_IS_HEADER, "", NULL},
    {"objective-c++-header", CXX | CT_IS_HEADER, "", NULL},
    {"assembler-with-cpp", C, ".S.sx.", NULL},
    {"cuda", CXX, ".cu.", NULL},
    {"hip", CXX, ".hip.", NULL},
    {"rocm", CXX, "", NULL},
    {"cl", C, ".cl.", NULL},
    {"cl-header", C | CT_IS_HEADER, "", NULL},
    {"clcpp", CXX, ".clcpp.", NULL},
    {"hlsl", CXX, ".hlsl.", NULL},
    {"f77-cpp-input", C | CT_IS_FORTRAN, ".F.FOR.FTN.fpp.FPP.", NULL},
    {"f95-cpp-input", C | CT_IS_FORTRAN, ".F90.F95.F03.F08.", NULL},

    {"assembler", 0, ".s.asm.", NULL},
    {"cpp-output", 0, ".i.", "c"},
    {"c++-cpp-output", CT_IS_CXX, ".ii.", "c++"},
    {"c++-module-cpp-output", CT_IS_CXX, ".iim.", NULL},
    {"objective-c-cpp-output", 0, ".mi.", "objective-c"},
    {"objective-c++-cpp-output", CT_IS_CXX, ".mii.", "objective-c++"},
    {"cuda-cpp-output", CT_IS_CXX, ".cui.", NULL},
    {"hip-cpp-output", CT_IS_CXX, ".hipi.", NULL},
    {"f77", CT_IS_FORTRAN, ".f.for.ftn.", "f77-cpp-input"},
    {"f95", CT_IS_FORTRAN, ".f90.f95.f03.f08.", "f95-cpp-input"},
    {"ir", CT_IS_CXX, ".bc.ll.", NULL},
    {"ast", CT_IS_CXX, ".ast.", NULL},
    {"pcm", CT_IS_CXX, ".pcm.", NULL},
    {"lto", 0, "", NULL},
    {"ada", 0, ".ads.adb.", NULL},
    {"d", 0, "", NULL},
    {"go", 0, ".go.", NULL},
};

const ct_language *ct_language_named(const char *name) {
    for (size_t i = 0; i < CT_COUNT(languages); i++) {
        if (ct_equal(languages[i].name, name)) {
            return &languages[i];
        }
    }
    return NULL;
}

const ct_language *ct_language_of_file(ct_context *cx, const char *path) {
    const char *suffix = strrchr(path, '.');
    if (!suffix || ct_equal(suffix, ".o") || ct_equal(suffix, ".a")) {
        return NULL;
    }
    suffix = CT_CONCAT(cx, suffix, ".");
    for (size_t i = 0; i < CT_COUNT(languages); i++) {
        if (strstr(languages[i].suffixes, suffix)) {
            return &languages[i];
        }
    }
    return NULL;
}

bool ct_is_linker_input(const char *path) {
    const char *name = ct_path_name(path);
    return strstr(name, ".so.") ||
           ct_list_has(CT_LIST(".o", ".a", ".lo", ".so", ".obj", ".lib", ".dylib", ".tbd"), strrchr(name, '.'));
}
