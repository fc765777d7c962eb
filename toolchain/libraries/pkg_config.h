/* One .pc file, read as pkgconf reads it. That program is no use here: it flattens Requires, which takes minutes for
 * protobuf. */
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

/* A target of a CMake package takes this shape too. */
typedef struct {
    const char *path;
    const char *failure;               /* why it cannot be read, or NULL */
    const char *version, *include_dir; /* may be NULL */
    ct_list cflags, private_cflags, libs, private_libs;
    ct_requirements public_needs, private_needs, provides;
} ct_pc_file;

/* Fails, with the line, for a malformed one. `sysroot` is PKG_CONFIG_SYSROOT_DIR, or NULL. */
ct_pc_file ct_pc_parse(ct_context *cx, const char *path, ct_buffer text, const char *sysroot);
bool ct_requirement_is_met(const ct_requirement *requirement, const char *version);
/* The directories that flags like -I or -L name. */
ct_list ct_pc_dirs_of(ct_context *cx, ct_list flags, ct_list options);

#endif
