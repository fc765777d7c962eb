/* From the paths in Bazel's actions to paths that last.
 *
 * An action's paths start at the execution root. Each build empties that and links in just the repositories that it
 * needs, so an editor cannot work there. The links lead to places that stay: the workspace and the output base. */
#ifndef CT_COMPDB_LASTING_PATHS_H
#define CT_COMPDB_LASTING_PATHS_H

#include "base/list.h"

typedef struct {
    const char *workspace, *package; /* the second is the toolchain's */
    const char *output_base, *exec_root;
} ct_build_dirs;

/* The bytes that an action gets for what aquery printed. Most versions print each byte as a Latin-1 character. Text
 * that would then be neither UTF-8 nor a file's name is taken to be from one that does not. */
const char *ct_printed_bytes(ct_context *cx, const char *text);
/* A path that means at the workspace's root what `path` means to an action. */
const char *ct_lasting_path(ct_context *cx, const ct_build_dirs *dirs, const char *path);
/* The absolute name by which an editor opens a source. */
const char *ct_opened_path(ct_context *cx, const ct_build_dirs *dirs, const char *path);
/* Changes to a directory that looks like a whole execution root. It is removed with the context. */
void ct_enter_exec_root(ct_context *cx, const ct_build_dirs *dirs);

#endif
