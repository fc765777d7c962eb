/* The places that a build can read the site's files from. Probes find them, and scan.h reads them. */
#ifndef CT_WATCH_ROOT_H
#define CT_WATCH_ROOT_H

#include "inputs/inputs.h"

enum ct_root_kind {
    CT_HEADER_TREE,
    CT_LIBRARY_DIR_ROOT, /* without its subdirectories, which no linker searches */
    CT_MODULE_TREE,      /* an entry of Python's sys.path */
    CT_SINGLE_FILE,
    CT_ROOT_KIND_COUNT
};

/* Most roots are searched in two orders: for C and for C++, or when linking and when loading. */
enum { CT_ORDER_COUNT = 2 };

typedef struct {
    enum ct_root_kind kind;
    const char *path;
    bool among_sources;            /* it lies in the workspace or around it, so it holds unrelated files too */
    size_t places[CT_ORDER_COUNT]; /* in each order, from 1; 0 if that is not known */
} ct_root;

/* The roots that one kind of action reads. They share a key: see site_keys.h. */
typedef struct {
    ct_root *items;
    size_t count, capacity;
    ct_list hidden; /* the header families that no compile can read */
} ct_roots;

enum ct_group { CT_TARGET_HEADERS, CT_TARGET_LIBRARIES, CT_EXEC_HEADERS, CT_EXEC_LIBRARIES, CT_PYTHON, CT_GROUP_COUNT };

typedef struct {
    ct_roots of[CT_GROUP_COUNT];
} ct_groups;

/* Makes a group, from paths as flags and tools spell them. */
typedef struct {
    ct_inputs *inputs;
    const char *workspace_root;

    ct_roots roots;
    ct_map by_real_path; /* to an index */
    size_t last_places[CT_ORDER_COUNT];
} ct_roots_builder;

/* A relative path is the workspace's. A file that one of the directories already covers is left out. */
void ct_roots_add(ct_context *cx, ct_roots_builder *builder, enum ct_root_kind kind, const char *path);
/* The same for directories that are searched in this order, after those that the order already has. */
void ct_roots_add_in_order(ct_context *cx, ct_roots_builder *builder, enum ct_root_kind kind, ct_list paths,
                           size_t order);

/* Whether some search may look in `a` before `b`. */
bool ct_root_may_precede(const ct_root *a, const ct_root *b);

#endif
