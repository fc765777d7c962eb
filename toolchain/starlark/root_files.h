/* The files from which Bazel learns a project's repositories: WORKSPACE, MODULE.bazel, and all that they load. */
#ifndef CT_STARLARK_ROOT_FILES_H
#define CT_STARLARK_ROOT_FILES_H

#include "inputs/inputs.h"

typedef struct {
    const char *module_text; /* with what it includes; "" if there is none */
    ct_list texts;           /* of all the files */
    ct_list loaded;          /* the other repositories that they load from */
} ct_root_files;

ct_root_files ct_root_files_read(ct_context *cx, ct_inputs *inputs, const char *workspace_root);

#endif
