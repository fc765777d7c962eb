/* The files that entries name, in the package's editor/ directory. Each is named by its contents and never removed, so
 * a database keeps working through other builds and generations. */
#ifndef CT_COMPDB_EDITOR_FILES_H
#define CT_COMPDB_EDITOR_FILES_H

#include "plan/headers/include_dirs.h"

typedef struct {
    ct_context *cx; /* outlives the callers' own */
    const char *dir;
    ct_map texts, stubs;
} ct_editor_files;

const char *ct_editor_file(ct_context *cx, ct_editor_files *files, const char *suffix, const char *text);
/* An include directory with an #error in place of each hidden header of `dir`. */
const char *ct_editor_stubs(ct_context *cx, ct_editor_files *files, const ct_host_dir *dir);

#endif
