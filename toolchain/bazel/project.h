/* What the project's MODULE.bazel and WORKSPACE say about Python. */
#ifndef CT_BAZEL_PROJECT_H
#define CT_BAZEL_PROJECT_H

#include "inputs/inputs.h"

typedef struct {
    ct_list python_pins;        /* the versions that it names, like "3.11" */
    bool has_rules_python;      /* it depends on rules_python */
    bool names_python_versions; /* through rules_python */
} ct_project;

/* `hermetic_python` is HERMETIC_PYTHON_VERSION, or NULL. */
ct_project ct_project_read(ct_context *cx, ct_inputs *inputs, const char *workspace_root, const char *hermetic_python);

#endif
