#include "plan/driver_choice.h"

#include "base/path.h"
#include "cc/language.h"

/* The compiler may know a language that we do not. It may read headers, so it gets every protection. */
static const ct_language *named(ct_context *cx, const char *name) {
    const ct_language *known = ct_language_named(name);
    if (known) {
        return known;
    }
    ct_language *other = CT_NEW(cx, ct_language);
    other->name = name;
    other->traits = (strstr(name, "c++") ? CT_IS_CXX : 0) | (strstr(name, "cpp-output") ? 0 : CT_READS_HEADERS);
    return other;
}

static const ct_language *by_suffix(ct_context *cx, const char *path, bool as_cxx) {
    if (ct_equal(path, "-")) {
        return named(cx, "c"); /* only -E takes standard input without -x */
    }
    const ct_language *language = ct_language_of_file(cx, path);
    if (language && as_cxx && (ct_equal(language->name, "c") || ct_equal(language->name, "c-header"))) {
        return named(cx, language->traits & CT_IS_HEADER ? "c++-header" : "c++");
    }
    return language;
}

/* By name, since some that look alike go on to compile, such as -print-ivar-layout. */
static bool is_query(const char *arg) {
    const char *printed = ct_skip_prefix(arg + ct_has_prefix(arg, "--"), "-print-");
    if (printed) {
        return ct_has_prefix(printed, "multi") || strstr(printed, "-name") || strstr(printed, "-dir") ||
               ct_has_suffix(printed, "-triple") || ct_equal(printed, "sysroot");
    }
    return ct_equal(arg, "-###") || ct_equal(arg, "--version") || ct_has_prefix(arg, "--help") ||
           ct_equal(arg, "-dumpmachine") || (ct_has_prefix(arg, "-dump") && ct_has_suffix(arg, "version")) ||
           ct_equal(arg, "-dumpspecs");
}

/* The flags that say whether sources are preprocessed, wherever they stand in the call. */
struct preprocessing {
    bool off;     /* -fpreprocessed */
    bool forced;  /* a flag that makes even a .i file read headers */
    bool fortran; /* -cpp */
};

static struct preprocessing read_preprocessing(ct_args args) {
    struct preprocessing flags = {0};
    CT_EACH_ARG(arg, args) {
        if (ct_arg_is(arg, CT_OTHER) && (arg->text[1] == 'f' || arg->text[1] == 'c')) {
            flags.off |= ct_equal(arg->text, "-fpreprocessed") && arg->passed_via == CT_DIRECT;
            flags.forced |= ct_equal(arg->text, "-fno-preprocessed") || ct_equal(arg->text, "-fdirectives-only");
            flags.fortran |= ct_equal(arg->text, "-cpp");
        }
    }
    return flags;
}

struct inputs {
    size_t c, cxx, for_linker;
    ct_list unknown; /* neither of a language that we know, nor objects */
};

static void add_source(ct_context *cx, ct_call *call, ct_source source) {
    CT_PUSH(cx, &call->sources, source);
    if (!call->first_source) {
        call->first_source = source.path;
    }
}

/* `language` is NULL for a file that goes straight to the linker. */
static void add_input(ct_context *cx, ct_call *call, struct inputs *inputs, const char *path,
                      const ct_language *language, struct preprocessing flags) {
    if (!language || !(language->traits & CT_IS_HEADER)) {
        inputs->for_linker++;
    }
    if (!language) {
        if (*path != '@' && !ct_is_linker_input(path)) {
            ct_list_add(cx, &inputs->unknown, path);
        }
        return;
    }
    if (language->traits & CT_IS_CXX) {
        inputs->cxx++;
    } else {
        inputs->c++;
    }
    if (language->preprocessed && (language->traits & CT_IS_FORTRAN ? flags.fortran : flags.forced)) {
        language = named(cx, language->preprocessed);
    }
    if (!(language->traits & CT_READS_HEADERS)) {
        return;
    }
    add_source(cx, call, (ct_source){path, language->name});
    call->has_fortran |= (language->traits & CT_IS_FORTRAN) != 0;
    if (!call->language || language->traits & CT_IS_CXX) {
        call->language = language->name;
    }
}

/* A call that does not link, and has no source that we know, is there to compile what we do not know. */
static void add_unknown_sources(ct_context *cx, ct_call *call, ct_list paths, bool as_cxx) {
    CT_EACH(path, paths) {
        if (ct_path_exists(path)) {
            add_source(cx, call, (ct_source){path, CT_BY_SUFFIX});
            call->language = as_cxx ? "c++" : "c";
        }
    }
}

ct_call ct_call_classify(ct_context *cx, const ct_compilers *compilers, ct_args args, bool called_as_cxx) {
    ct_call call = {.compilers = compilers, .args = args};
    struct inputs inputs = {0};
    struct preprocessing flags = read_preprocessing(args);
    const ct_language *chosen = NULL;
    bool stops_early = false;
    CT_EACH_ARG(arg, args) {
        bool direct = arg->passed_via == CT_DIRECT;
        switch (arg->option->meaning) {
        case CT_INPUT:
            add_input(cx, &call, &inputs, arg->value, chosen ? chosen : by_suffix(cx, arg->value, called_as_cxx),
                      flags);
            break;
        case CT_LANGUAGE:
            chosen = ct_equal(arg->value, CT_BY_SUFFIX) ? NULL : named(cx, arg->value);
            break;
        case CT_OUTPUT:
            call.output = arg->value;
            break;
        case CT_NO_LINK:
            stops_early |= direct;
            break;
        case CT_LIBRARY:
        case CT_LINKER_ARGS:
            inputs.for_linker++;
            break;
        case CT_OTHER:
            call.is_query |= direct && is_query(arg->text);
            break;
        default:
            break;
        }
    }
    if (stops_early && !inputs.c && !inputs.cxx) {
        add_unknown_sources(cx, &call, inputs.unknown, called_as_cxx);
    }
    if (flags.off && !flags.forced) {
        call.sources.count = 0;
    }
    call.sets_language = chosen != NULL;
    call.links = !stops_early && inputs.for_linker;
    call.on_gpu = ct_list_has(CT_LIST("cuda", "hip", "rocm"), call.language);
    /* The C++ driver would compile a C source as C++. */
    bool needs_cxx = called_as_cxx || (!inputs.c && (inputs.cxx || call.links));
    call.driver = needs_cxx ? &compilers->cxx : &compilers->c;
    return call;
}
