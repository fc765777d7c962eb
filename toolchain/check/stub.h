/* An action's command without the project's files, so that it can run on a stub source before anything is built.
 *
 * A flag goes if it names a file of the project, which may not exist yet, or a file that the command might write. */
#ifndef CT_CHECK_STUB_H
#define CT_CHECK_STUB_H

#include "base/list.h"

enum ct_stub_kind { CT_STUB_COMPILE, CT_STUB_ARCHIVE, CT_STUB_LINK };

typedef struct {
    enum ct_stub_kind kind;
    const char *tool;   /* the wrapper's name */
    const char *suffix; /* of a compile's source */
    ct_list flags;
    const char *key;  /* the same for two commands that differ only in their macros and files */
    bool lacks_tools; /* a flag went that chose a tool, plugin or sysroot, so a failure proves nothing */

    ct_list include_dirs; /* of a compile: those outside the execution root that Bazel checks */

    /* Of a link. */
    ct_list libraries;    /* like -lz; they are among the flags too */
    ct_list search_flags; /* its -L flags, and its absolute rpaths */
    bool has_solibs;      /* Bazel passes shared libraries of the project by -l */
    bool has_start_lib;
} ct_stub;

/* `command` starts with a wrapper. False if it is nothing that can be tried. */
bool ct_stub_make(ct_context *cx, ct_list command, bool is_compile, ct_stub *stub);
ct_stub ct_stub_copy(ct_context *cx, const ct_stub *stub);

/* Whether a command failed only because a stub stood in for the project: for lack of a symbol, say. */
bool ct_stub_is_to_blame(const char *output);
#define CT_STUB_NAME "crosstie-stub"

#endif
