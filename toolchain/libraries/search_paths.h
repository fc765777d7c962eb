/* Where one role's compiler, linker and shell look for things, in their order. */
#ifndef CT_LIBRARIES_SEARCH_PATHS_H
#define CT_LIBRARIES_SEARCH_PATHS_H

#include "probe/prober.h"
#include "probe/toolset.h"

/* What packages.c has listed and read so far. */
typedef struct {
    bool is_made;
    ct_map pc_by_key, pc_by_stem, cmake_by_key, cmake_by_stem, files;
    ct_map libraries;
} ct_package_index;

typedef struct {
    const ct_toolset *toolset;
    ct_inputs *inputs;
    ct_list include_dirs, library_dirs, program_dirs;
    ct_list pkg_config_path;     /* the folders that PKG_CONFIG_PATH and PKG_CONFIG_LIBDIR name */
    ct_list pc_dirs, cmake_dirs; /* all of them */
    bool has_only_named_pc_dirs; /* as PKG_CONFIG_LIBDIR asks */
    const char *pc_sysroot;      /* or NULL */
    const char *multiarch;       /* like x86_64-linux-gnu */
    bool forbids_rpath;
    ct_package_index *packages;
} ct_search_paths;

/* Only the directories that exist. */
ct_search_paths ct_search_paths_of(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset);
/* Whether `dir` is one of `dirs`, by any name. */
bool ct_dirs_have(ct_context *cx, ct_inputs *inputs, ct_list dirs, const char *dir);
/* The path of `name` in the first of `dirs` that has it, or NULL. */
const char *ct_dirs_find(ct_context *cx, ct_inputs *inputs, ct_list dirs, const char *name);
/* The names under `dir` that a pattern matches, which may have wildcards in its last part. */
ct_list ct_dir_matches(ct_context *cx, ct_inputs *inputs, const char *dir, const char *pattern);

#endif
