/* The resolved toolchain as YAML: toolchain.yaml, and each component's resolved.yaml. docs/architecture.md
 * describes the format. */
#ifndef CT_MODEL_TOOLCHAIN_FILE_H
#define CT_MODEL_TOOLCHAIN_FILE_H

#include "base/yaml_doc.h"
#include "model/toolchain.h"

#define CT_FORMAT_VERSION "1"

ct_yaml_doc ct_toolchain_doc(ct_context *cx, const ct_toolchain *toolchain);
const char *ct_toolchain_text(ct_context *cx, const ct_toolchain *toolchain);
/* One role's resolved.yaml. It has no origins: a flag that moves from CFLAGS to crosstie.yaml must rebuild nothing. */
const char *ct_component_text(ct_context *cx, const ct_compilers *compilers);
/* Both fail for another format version, or a damaged file. */
ct_toolchain *ct_toolchain_parse(ct_context *cx, const char *path, ct_buffer text);
ct_toolchain *ct_toolchain_read(ct_context *cx, const char *path);

#endif
