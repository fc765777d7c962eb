/* What a MODULE.bazel says in plain literals. */
#ifndef CT_STARLARK_MODULE_FILE_H
#define CT_STARLARK_MODULE_FILE_H

#include "base/list.h"

/* A call of module() or bazel_dep(). */
typedef struct {
    const char *name;
    const char *version, *repo_name; /* NULL where it has none, or computes it */
} ct_module_mention;

typedef struct {
    ct_module_mention self; /* with no name if it has none */
    ct_module_mention *items;
    size_t count, capacity;
} ct_module_file;

/* Each name and version is safe as that of a folder. */
ct_module_file ct_module_file_read(ct_context *cx, const char *text);

#endif
