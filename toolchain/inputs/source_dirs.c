#include "inputs/source_dirs.h"

#include <limits.h>
#include <stdio.h>

#include "base/path.h"
#include "model/names.h"

/* On the stack: a project has thousands of folders, and no path is needed again. */
static bool has_entry(const char *dir, const char *name) {
    char path[PATH_MAX];
    return (size_t)snprintf(path, sizeof path, "%s/%s", dir, name) < sizeof path && ct_path_exists(path);
}

bool ct_dir_is_environment(const char *dir) { return has_entry(dir, "conda-meta") || has_entry(dir, "pyvenv.cfg"); }

bool ct_dir_holds_no_source(ct_context *cx, const char *dir) {
    const char *link = ct_path_link(cx, dir), *name = ct_path_name(dir);
    if (*name == '.' || (link && (ct_has_prefix(name, "bazel-") || strstr(link, "/execroot/")))) {
        return true;
    }
    /* DO_NOT_BUILD_HERE is in Bazel's output base. */
    return ct_dir_is_environment(dir) || has_entry(dir, CT_PACKAGE_MARKER) || has_entry(dir, "DO_NOT_BUILD_HERE");
}
