#include "plan/language.h"

struct language {
    const char *name; /* as -x spells it */
    bool is_cxx, is_preprocessed, is_header;
};

static const struct {
    const char *suffixes; /* each between dots */
    struct language language;
} languages[] = {
    {".c.", {"c", false, true, false}},
    {".cc.cp.cpp.cxx.c++.C.CPP.ixx.", {"c++", true, true, false}},
    {".cppm.ccm.cxxm.", {"c++-module", true, true, false}},
    {".h.", {"c-header", false, true, true}},
    {".hh.hp.hpp.hxx.h++.H.HPP.tcc.", {"c++-header", true, true, true}},
    {".m.", {"objective-c", false, true, false}},
    {".mm.M.", {"objective-c++", true, true, false}},
    {"", {"objective-c-header", false, true, true}},
    {"", {"objective-c++-header", true, true, true}},
    {".S.sx.", {"assembler-with-cpp", false, true, false}},
    {".cu.", {"cuda", true, true, false}},
    {".hip.", {"hip", true, true, false}},
    {"", {"rocm", true, true, false}},
    {".s.", {"assembler", false, false, false}},
    {".i.", {"cpp-output", false, false, false}},
    {".ii.", {"c++-cpp-output", true, false, false}},
    {".bc.ll.", {"ir", true, false, false}},
};

static const struct language *named(const char *name) {
    static const struct language other_cxx = {"c++", true, true, false}, other = {"none", false, false, false};
    for (size_t i = 0; i < CT_COUNT(languages); i++) {
        if (ct_equal(languages[i].language.name, name)) {
            return &languages[i].language;
        }
    }
    return strstr(name, "c++") && !strstr(name, "cpp-output") ? &other_cxx : &other;
}

static const struct language *by_suffix(ct_context *cx, const char *path, bool as_cxx) {
    const char *suffix = strrchr(path, '.');
    if (ct_equal(path, "-")) {
        return named("c"); /* only -E takes standard input without -x */
    }
    if (!suffix || ct_equal(suffix, ".o") || ct_equal(suffix, ".a")) {
        return NULL;
    }
    if (as_cxx && (ct_equal(suffix, ".c") || ct_equal(suffix, ".h"))) {
        return named(suffix[1] == 'c' ? "c++" : "c++-header");
    }
    suffix = CT_CONCAT(cx, suffix, ".");
    for (size_t i = 0; i < CT_COUNT(languages); i++) {
        if (strstr(languages[i].suffixes, suffix)) {
            return &languages[i].language;
        }
    }
    return NULL;
}

static bool is_query(const char *arg) {
    return ct_equal(arg, "-###") || ct_equal(arg, "--version") || ct_has_prefix(arg, "--help") ||
           ct_has_prefix(arg, "-print-") || ct_has_prefix(arg, "--print-") || ct_equal(arg, "-dumpmachine") ||
           (ct_has_prefix(arg, "-dump") && ct_has_suffix(arg, "version")) || ct_equal(arg, "-dumpspecs");
}

struct input_counts {
    size_t c, cxx, for_linker;
};

/* `language` is NULL for a file that goes straight to the linker. */
static void add_input(ct_context *cx, ct_call *call, struct input_counts *counts, const char *path,
                      const struct language *language) {
    if (!language || !language->is_header) {
        counts->for_linker++;
    }
    if (!language) {
        return;
    }
    if (language->is_cxx) {
        counts->cxx++;
    } else {
        counts->c++;
    }
    if (!language->is_preprocessed) {
        return;
    }
    CT_PUSH(cx, &call->sources, (ct_source){path, language->name});
    if (!call->first_source) {
        call->first_source = path;
    }
    if (!call->language || language->is_cxx) {
        call->language = language->name;
    }
}

ct_call ct_call_classify(ct_context *cx, const ct_compilers *compilers, ct_args args, bool called_as_cxx) {
    ct_call call = {.compilers = compilers, .args = args};
    struct input_counts counts = {0};
    const struct language *chosen = NULL;
    bool stops_early = false, already_preprocessed = false;
    CT_EACH_ARG(arg, args) {
        bool direct = arg->passed_via == CT_DIRECT;
        switch (arg->option->meaning) {
        case CT_INPUT:
            add_input(cx, &call, &counts, arg->value, chosen ? chosen : by_suffix(cx, arg->value, called_as_cxx));
            break;
        case CT_LANGUAGE:
            chosen = ct_equal(arg->value, "none") ? NULL : named(arg->value);
            break;
        case CT_OUTPUT:
            call.output = arg->value;
            break;
        case CT_NO_LINK:
            stops_early |= direct;
            break;
        case CT_LIBRARY:
        case CT_LINKER_ARGS:
            counts.for_linker++;
            break;
        case CT_OTHER:
            call.is_query |= direct && is_query(arg->text);
            already_preprocessed |= ct_equal(arg->text, "-fpreprocessed");
            break;
        default:
            break;
        }
    }
    if (already_preprocessed) {
        call.sources.count = 0;
    }
    call.sets_language = chosen != NULL;
    call.links = !stops_early && counts.for_linker;
    call.on_gpu = ct_list_has(CT_LIST("cuda", "hip", "rocm"), call.language);
    /* The C++ driver would compile a C source as C++. */
    bool needs_cxx = called_as_cxx || (!counts.c && (counts.cxx || call.links));
    call.driver = needs_cxx ? &compilers->cxx : &compilers->c;
    return call;
}
