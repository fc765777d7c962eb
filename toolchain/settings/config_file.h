/* crosstie.yaml: finding it, and checking its keys and values. */
#ifndef CT_SETTINGS_CONFIG_FILE_H
#define CT_SETTINGS_CONFIG_FILE_H

#include "base/yaml_doc.h"
#include "inputs/inputs.h"

#define CT_ENV_SET_PREFIX "env.set."
#define CT_SOURCES_PREFIX "repositories.sources."

/* Values come out split into arguments, with paths made absolute against `dir`. A key with no value is left out. */
ct_yaml_doc ct_config_parse(ct_context *cx, ct_inputs *inputs, const char *path, ct_buffer text, const char *dir);
/* Reads `named`, or if that is NULL the file at the workspace root. With no file, the result has no path. */
ct_yaml_doc ct_config_load(ct_context *cx, ct_inputs *inputs, const char *workspace_root, const char *named);

#endif
