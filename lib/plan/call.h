/* What one call of a compiler asks for. Each step of compiler.c takes a call, and returns a changed one or
 * something made from it. */
#ifndef CT_PLAN_CALL_H
#define CT_PLAN_CALL_H

#include "cc/args.h"
#include "model/toolchain.h"

/* The language of a source whose suffix we do not know: the compiler decides. */
#define CT_BY_SUFFIX "none"

typedef struct {
    const char *path;
    const char *language; /* as -x spells it */
} ct_source;

static inline bool ct_source_is_standard_input(ct_source source) {
    return ct_equal(source.path, "-") || ct_equal(source.path, "/dev/stdin");
}

typedef struct {
    ct_source *items;
    size_t count, capacity;
} ct_sources;

/* One of the runs that nvcc makes of its host compiler, which is this wrapper. */
typedef struct {
    bool active;
    bool skips_macros;                     /* the last pass compiles text that -D and -include have already shaped */
    const char *source, *depfile, *target; /* of nvcc's own call; NULL if another crosstool runs nvcc */
} ct_nvcc_pass;

typedef struct {
    const ct_compilers *compilers;
    const ct_driver *driver;
    ct_args args;
    ct_sources sources;       /* those that are preprocessed */
    const char *first_source; /* the first of those, even if -fpreprocessed leaves none */
    const char *language;     /* the one whose include directories serve the whole call */
    const char *output;
    bool links;
    bool from_bazel;
    const ct_arg *own_linker; /* the flag by which the call chooses its linker, or NULL */
    bool groups_libraries;    /* a --start-group of ours is open */
    bool sets_language;       /* an -x is still in force after the last argument */
    bool is_query;            /* such as --version: it compiles nothing */
    bool has_fortran;
    bool on_gpu;
    bool runs_nvcc;
    bool runs_other_clang; /* a GPU source goes to a compiler that the flags were not chosen for */
    ct_nvcc_pass nvcc_pass;
} ct_call;

/* The flags that we add to a call. */
typedef struct {
    ct_list opening; /* before all others: the include directories */
    ct_list closing;
    bool blocks_pch; /* see pch.h */
} ct_added_flags;

static inline bool ct_call_uses_c_driver(const ct_call *call) { return call->driver == &call->compilers->c; }

#endif
