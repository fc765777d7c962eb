/* The files from which Bazel learns a project's repositories: WORKSPACE, MODULE.bazel, and all that they load. */
#ifndef CT_STARLARK_ROOT_FILES_H
#define CT_STARLARK_ROOT_FILES_H

#include "inputs/inputs.h"
#include "starlark/label.h"

typedef struct {
    const char *module_text; /* with what it includes; "" if there is none */
    ct_list paths, texts;    /* of all the files */
    ct_list own_names;       /* that the project gives itself */
    ct_list loaded;          /* the other repositories that they load from */
} ct_root_files;

ct_root_files ct_root_files_read(ct_context *cx, ct_inputs *inputs, const char *workspace_root);
/* The same for one file of the repository at `root`: it, and what it loads from there. */
ct_root_files ct_files_loaded_by(ct_context *cx, ct_inputs *inputs, const char *root, ct_label file);

#endif
