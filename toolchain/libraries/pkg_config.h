/* One .pc file. The pkg-config program is no use here: it flattens Requires, which takes minutes for protobuf. */
#ifndef CT_LIBRARIES_PKG_CONFIG_H
#define CT_LIBRARIES_PKG_CONFIG_H

#include "base/buffer.h"
#include "base/list.h"

typedef struct {
    const char *name;
    const char *comparison, *version; /* like ">=" and "1.2"; NULL if any will do */
} ct_requirement;

typedef struct {
    ct_requirement *items;
    size_t count, capacity;
} ct_requirements;

typedef struct {
    const char *path;
    const char *version, *include_dir; /* may be NULL */
    ct_list cflags, libs, private_libs;
    ct_requirements public_needs, private_needs;
} ct_pc_file;

/* Fails, with the line, for a malformed one. */
ct_pc_file ct_pc_parse(ct_context *cx, const char *path, ct_buffer text);
bool ct_requirement_is_met(const ct_requirement *requirement, const char *version);

#endif
