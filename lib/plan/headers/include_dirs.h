/* The include directories of one call. Each is the workspace's, or else the host's. */
#ifndef CT_PLAN_HEADERS_INCLUDE_DIRS_H
#define CT_PLAN_HEADERS_INCLUDE_DIRS_H

#include "base/map.h"
#include "cc/args.h"
#include "plan/shared_files.h"

/* How a host directory gets into the search. */
enum ct_dir_source {
    CT_DIR_GIVEN,      /* by a flag, variable or setting */
    CT_DIR_GIVEN_LAST, /* by -idirafter */
    /* By the compiler: see enum ct_search_kind. */
    CT_DIR_FIXED,
    CT_DIR_FRONT,
    CT_DIR_ADDED,
    CT_DIR_BUILTIN,
    CT_DIR_FRAMEWORK,
};

typedef struct ct_host_dir {
    struct ct_host_dir *next; /* in search order */
    const char *path;
    const char *origin; /* the setting, variable or flag that let it in; NULL for the compiler */
    enum ct_dir_source source;
    bool is_dash_I;         /* given by -I or CPATH, so that a later -isystem moves it back */
    bool listed;            /* it has its place in the order */
    bool moved;             /* and has lost it to a later one */
    bool undeclared;        /* Bazel was not told of it at generation */
    ct_list hidden;         /* the hidden families that it holds */
    const char *module_map; /* the name of one there that describes a hidden family, and goes with it */
    ct_view view;           /* what is searched in its place, if view.path is set */
} ct_host_dir;

typedef struct {
    ct_args workspace; /* in the order that the compiler would search them */
    ct_list relative;  /* those of the workspace that only the compiler's list shows */
    ct_host_dir *first;
    ct_map by_inode;
    bool hides;           /* one has a hidden family */
    bool names_compilers; /* a flag or variable names one that the compiler adds anyway */
} ct_include_dirs;

#define CT_EACH_HOST_DIR(name, dirs) for (ct_host_dir *name = (dirs)->first; name; name = name->next)

static inline bool ct_dir_is_given(const ct_host_dir *dir) {
    return dir->source == CT_DIR_GIVEN || dir->source == CT_DIR_GIVEN_LAST;
}
/* -nostdinc does not remove these. */
static inline bool ct_dir_is_added_by_driver(const ct_host_dir *dir) {
    return dir->source == CT_DIR_FIXED || dir->source == CT_DIR_FRONT || dir->source == CT_DIR_ADDED;
}
/* A compiler's own directories come among or after the C++ library's. Naming one in -isystem would move it ahead of
 * that library, whose #include_next <stdlib.h> would then find nothing. */
static inline bool ct_dir_keeps_its_place(const ct_host_dir *dir) {
    return dir->source == CT_DIR_ADDED || dir->source == CT_DIR_BUILTIN || dir->source == CT_DIR_FRAMEWORK;
}
static inline const char *ct_dir_searched_path(const ct_host_dir *dir) {
    return dir->view.path ? dir->view.path : dir->path;
}

/* Whether a path belongs to the build, by its spelling alone. */
bool ct_is_workspace_path(ct_context *cx, const char *path);
/* The host directory at `path`, by any name, or NULL. */
ct_host_dir *ct_include_dirs_find(ct_context *cx, const ct_include_dirs *dirs, const char *path);

#endif
