/* The places that a build can read the site's files from. Probes find them, and scan.h reads them. */
#ifndef CT_WATCH_ROOT_H
#define CT_WATCH_ROOT_H

#include "inputs/inputs.h"

enum ct_root_kind {
    CT_HEADER_TREE,
    CT_LIBRARY_DIR_ROOT, /* without its subdirectories, which no linker searches */
    CT_MODULE_TREE,      /* an entry of Python's sys.path */
    CT_SINGLE_FILE,
    CT_PROGRAM_DIR,   /* an entry of PATH */
    CT_STARLARK_TREE, /* a workspace, for the paths that its BUILD files name */
    CT_FETCHED_REPOS, /* the same for the top folder of each repository under Bazel's external/ */
    CT_ROOT_KIND_COUNT
};

typedef struct {
    enum ct_root_kind kind;
    const char *path;
    bool among_sources; /* it holds unrelated files too, as one in the workspace or around it does */
} ct_root;

/* The roots that one kind of action reads. They share a key: see site_keys.h. */
typedef struct {
    ct_root *items;
    size_t count, capacity;
    ct_list hidden; /* the folders under each root that are left out, as hidden header families are */
} ct_roots;

enum ct_group {
    CT_TARGET_HEADERS,
    CT_TARGET_LIBRARIES,
    CT_EXEC_HEADERS,
    CT_EXEC_LIBRARIES,
    CT_PYTHON,
    CT_PROGRAMS,
    CT_GROUP_COUNT
};

typedef struct {
    ct_roots of[CT_GROUP_COUNT];
} ct_groups;

/* Makes a group, from paths as flags and tools spell them. */
typedef struct {
    ct_inputs *inputs;
    const char *workspace_root;

    ct_roots roots;
    ct_map by_real_path; /* to an index */
} ct_roots_builder;

/* A relative path is the workspace's. A file that one of the directories already covers is left out. */
void ct_roots_add(ct_context *cx, ct_roots_builder *builder, enum ct_root_kind kind, const char *path);
void ct_roots_add_all(ct_context *cx, ct_roots_builder *builder, enum ct_root_kind kind, ct_list paths);

/* Whether `path` leads into Bazel's outputs, as bazel-bin/tools does. A build changes those itself. */
bool ct_is_bazels_output(ct_context *cx, const char *path);

#endif
