/* One of Bazel's compiles, spelled for the clang inside clangd or clang-tidy.
 *
 * It has the wrapper's flags and order of directories. But that clang has neither the action's variables nor the
 * compiler's defaults, and may have the user's CPATH. So every directory is named, and an overlay hides the families:
 * a view would not stop CPATH, would go stale, and would be where "go to definition" leads. clang-tidy reads no
 * overlay from a compile's flags, so for it a stub stands in front of each hidden header. */
#ifndef CT_COMPDB_EDITOR_COMMAND_H
#define CT_COMPDB_EDITOR_COMMAND_H

#include "base/buffer.h"
#include "compdb/defaults.h"
#include "compdb/editor_files.h"
#include "compdb/lasting_paths.h"
#include "inputs/which.h"

/* What all commands share. */
typedef struct {
    ct_context *cx; /* outlives the commands' own */
    ct_build_dirs dirs;
    ct_lookup lookup;
    ct_map wrappers, programs;
    ct_editor_files files;
    ct_defaults defaults;
    struct ct_known_dirs {
        ct_buffer question, flags; /* each flag with its NUL */
    } known_dirs[64];              /* by the question's hash */
} ct_editor;

typedef struct {
    ct_list args;
    bool is_foreign; /* another toolchain's, with just its paths changed */
} ct_editor_command;

ct_editor ct_editor_open(ct_context *cx, ct_build_dirs dirs, ct_lookup lookup);
/* For a caller in ct_enter_exec_root's directory. Fails for a call that clang could not read. */
ct_editor_command ct_editor_command_make(ct_context *cx, ct_editor *editor, const char *program, ct_args args);

#endif
