/* site.bzl: the data that the fixed Starlark in bzl/ works from. */
#ifndef CT_PACKAGE_SITE_BZL_H
#define CT_PACKAGE_SITE_BZL_H

#include "bazel/version.h"
#include "probe/site.h"
#include "python/pins.h"
#include "watch/groups_file.h"

/* `flavor` is "conda-forge" to add that toolchain's labels, or NULL.
 * `tools_dir` is the package's absolute path, for $(CC), or NULL if actions may run where that does not exist. */
const char *ct_site_bzl(ct_context *cx, const ct_settings *settings, ct_inputs *inputs, const ct_site *site,
                        const ct_python_project *project, ct_bazel_version bazel, const char *flavor,
                        const ct_groups_file *watched, const char *tools_dir);

/* For cxx_builtin_include_directories. A forced include's path serves as a directory that holds just itself. */
ct_list ct_builtin_dirs(ct_context *cx, ct_inputs *inputs, const ct_toolset *toolset);

#endif
