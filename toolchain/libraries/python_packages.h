/* What the configured Python has installed. */
#ifndef CT_LIBRARIES_PYTHON_PACKAGES_H
#define CT_LIBRARIES_PYTHON_PACKAGES_H

#include "probe/prober.h"

typedef struct {
    const char *interpreter; /* NULL if there is none */
    const char *version;     /* like "3.11" */
    const char *include_dir;
    ct_list dirs;          /* of sys.path */
    ct_list distributions; /* by their normal names */
    ct_map versions;       /* of those; of a module that is only a file or folder, "" */
    ct_map metadata;       /* from each distribution to its .dist-info or .egg-info */
} ct_python_packages;

ct_python_packages ct_python_packages_find(ct_context *cx, ct_inputs *inputs, const ct_python *python);
ct_python_packages ct_python_packages_in(ct_context *cx, ct_inputs *inputs, ct_list dirs);
/* NULL if it is not installed. Case, and the difference between - _ and a dot, do not count. */
const char *ct_python_package_version(ct_context *cx, const ct_python_packages *packages, const char *name);
/* The path of its .dist-info or .egg-info, or NULL. */
const char *ct_python_package_metadata(ct_context *cx, const ct_python_packages *packages, const char *name);
/* "NAME VERSION, not LOCKED" for each installed package that a pip lock file has another version of. */
ct_list ct_python_lock_differences(ct_context *cx, const ct_python_packages *packages, const char *lock_text);

#endif
