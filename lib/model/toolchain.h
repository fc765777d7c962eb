/* The resolved toolchain: all that generation found out, and all that an action may rely on.
 * toolchain_file.h reads and writes it. */
#ifndef CT_MODEL_TOOLCHAIN_H
#define CT_MODEL_TOOLCHAIN_H

#include "base/list.h"
#include "model/stamp.h"

enum ct_tool {
    CT_AR,
    CT_AS,
    CT_DWP,
    CT_GCOV,
    CT_HIPCC,
    CT_LD,
    CT_LIBTOOL,
    CT_LLVM_COV,
    CT_LLVM_PROFDATA,
    CT_NM,
    CT_OBJCOPY,
    CT_OBJDUMP,
    CT_STRIP,
    CT_TOOL_COUNT
};

typedef struct {
    const char *name;
    const char *variable; /* NULL if only the configuration can name it */
} ct_tool_info;

extern const ct_tool_info ct_tools[CT_TOOL_COUNT];

/* Why a directory is in the list of those that a compiler searches for headers of its own accord. */
enum ct_search_kind {
    CT_SEARCH_FIXED,     /* the driver adds it ahead of every -isystem, and no flag can move it */
    CT_SEARCH_FRONT,     /* the driver adds it ahead of its builtin ones; naming it in -isystem moves it there */
    CT_SEARCH_ADDED,     /* the driver adds it further back; -nostdinc does not remove it */
    CT_SEARCH_BUILTIN,   /* -nostdinc removes it */
    CT_SEARCH_FRAMEWORK, /* a builtin directory of macOS frameworks */
    CT_SEARCH_ABSENT,    /* it would be searched if it existed */
    CT_SEARCH_RELATIVE,  /* a flag that we do not interpret adds this directory of the workspace */
    CT_SEARCH_FORCED,    /* not a directory, but a file that every compile reads */
    CT_SEARCH_KIND_COUNT
};

typedef struct {
    enum ct_search_kind kind;
    const char *path;
} ct_search_entry;

/* In the compiler's order. */
typedef struct {
    ct_search_entry *items;
    size_t count, capacity;
} ct_search_list;

enum ct_compiler_kind { CT_GCC, CT_CLANG };

/* What probes found out about a driver. */
enum ct_trait {
    CT_TRAIT_INDIRECT = 1 << 0,          /* it is a script or a launcher, which runs the real one */
    CT_TRAIT_STDC_PREDEF = 1 << 1,       /* it reads stdc-predef.h unasked */
    CT_TRAIT_PREFIX_MAP = 1 << 2,        /* it takes -ffile-prefix-map */
    CT_TRAIT_CANONICAL_HEADERS = 1 << 3, /* it takes -fno-canonical-system-headers */
    CT_TRAIT_NO_CXX_MODULES = 1 << 4,    /* it takes -Xclang -fno-cxx-modules */
    CT_TRAIT_DYNAMIC = 1 << 5,           /* with the site's flags, it links programs against shared libraries */
    CT_TRAIT_NO_WP_V = 1 << 6,           /* it refuses -Wp,-v */
    CT_TRAIT_NO_LINKER_STATE = 1 << 7,   /* its links refuse --push-state, or -no-as-needed with one dash */
    CT_TRAIT_GNU_LD = 1 << 8,            /* with the site's flags, it links with GNU ld */
};

/* A C or C++ compiler driver. */
typedef struct {
    ct_list command;
    enum ct_compiler_kind kind;
    ct_list flags; /* CFLAGS or CXXFLAGS */
    ct_search_list search;
    ct_stamps files; /* its programs */
    unsigned traits; /* of enum ct_trait */
} ct_driver;

/* Whom compilers build for: the target, or the machine that runs the build's own tools. */
enum ct_role { CT_TARGET, CT_EXEC };

/* The fields of ct_compilers whose origin is kept, for messages. */
enum ct_field {
    CT_FIELD_CC,
    CT_FIELD_CXX,
    CT_FIELD_CPPFLAGS,
    CT_FIELD_CFLAGS,
    CT_FIELD_CXXFLAGS,
    CT_FIELD_LDFLAGS,
    CT_FIELD_LINK_LAST,
    CT_FIELD_PREFIXES,
    CT_FIELD_CUDA_COMPILER,
    CT_FIELD_CUDA_PATH,
    CT_FIELD_COUNT
};

/* The compilers of one role. */
typedef struct {
    const char *id;
    enum ct_role role;
    const char *triple; /* NULL in a file that has no such section */
    ct_driver c, cxx;
    ct_list cppflags;
    ct_list prefix_dirs; /* the include directory of each prefix */
    ct_list ldflags;     /* go before the project's flags */
    ct_list link_last;   /* search paths and libraries, which go after the project's */
    ct_list loader_dirs; /* what tests get in LD_LIBRARY_PATH */
    ct_list tools[CT_TOOL_COUNT];
    bool binutils_named; /* the driver would not find the site's as or ld alone */
    ct_list env;
    ct_list drop; /* patterns: see ct_is_dropped */
    ct_list hide; /* header families */
    const char *cuda_path;
    ct_stamps nvcc_files, cuda_clang_files, hipcc_files;
    ct_list nvcc, cuda_clang;
    bool cuda_compiler_named;            /* the user chose one of those two */
    ct_list amd_gpus;                    /* for a HIP call that names none */
    const char *origins[CT_FIELD_COUNT]; /* like "CFLAGS" or "target.cflags in crosstie.yaml"; may be NULL */
    const char *fingerprint;             /* the digest of the tools, the compilers' macros and the wrapper */
} ct_compilers;

typedef struct {
    const char *id;
    const char *interpreter; /* NULL: leave Python alone */
    const char *version;
    ct_list venv_packages; /* where a virtual environment keeps its own */
    ct_list env;
    ct_list others_env; /* the main interpreter's PYTHONPATH and PYTHONHOME, if this is another */
    ct_stamps files;
    const char *headers; /* the directory of Python.h, or NULL */
    const char *library; /* the shared libpython, or NULL */
    const char *fingerprint;
} ct_python;

/* The API hands this out, as an opaque type. */
typedef struct ct_toolchain {
    const char *bazel_version;
    ct_compilers target, exec;
    ct_python python;
} ct_toolchain;

/* As files and messages spell them. */
extern const char *const ct_role_names[2];
extern const char *const ct_compiler_kind_names[2];
extern const char *const ct_field_names[CT_FIELD_COUNT];
ct_list ct_trait_names(ct_context *cx, unsigned traits);
unsigned ct_traits_named(ct_list names);

static inline bool ct_driver_is_clang(const ct_driver *driver) { return driver->kind == CT_CLANG; }
static inline bool ct_driver_has(const ct_driver *driver, enum ct_trait trait) { return driver->traits & trait; }
/* Where a field's value came from, or else the field's own name. */
const char *ct_compilers_origin(const ct_compilers *compilers, enum ct_field field);

/* Whether link_last may hold a library, and not just search paths. */
bool ct_compilers_link_libraries(const ct_compilers *compilers);

/* The header families that are hidden unless allowed. */
ct_list ct_llvm_families(void);
/* Whether one of the patterns of `drop` matches a flag or directory. */
bool ct_is_dropped(ct_list patterns, const char *text);
bool ct_triple_is_darwin(const char *triple);

#endif
