/* What a package holds for Python, beside its fields in site.bzl. */
#ifndef CT_PACKAGE_PYTHON_PART_H
#define CT_PACKAGE_PYTHON_PART_H

#include "bazel/version.h"
#include "package/tree.h"
#include "probe/site.h"
#include "python/pins.h"
#include "settings/workspace.h"

/* The component of one interpreter. `home` is where crosstie is installed. */
ct_tree ct_python_component(ct_context *cx, ct_inputs *inputs, const char *home, const ct_found_python *found);
/* The text of python_rules.bzl, which gives py_runtime from wherever this project has it. */
const char *ct_python_rules_bzl(ct_context *cx, ct_inputs *inputs, const char *home, const ct_site *site,
                                const ct_python_project *project, ct_bazel_version bazel);
/* The rc lines that tell the project which Python runs, so that its selects, wheels and headers agree with that. */
const char *ct_python_rc_text(ct_context *cx, const ct_workspace *workspace, const ct_site *site,
                              const ct_python_project *project, ct_bazel_version bazel);

#endif
