/* A mirror of a repository whose rules or module extensions run through recipes/support/hook.bzl.
 *
 * Bazel checks a download's hash wherever the file comes from, and has no way to supply one that has no hash. So the
 * only place at which crosstie can hand a rule other bytes is its `ctx`. The project's own files are never written to.
 */
#ifndef CT_PACKAGE_HOOKED_H
#define CT_PACKAGE_HOOKED_H

#include "inputs/inputs.h"
#include "package/tree.h"

#define CT_HOOK_PATH "share/crosstie/recipes/support/hook.bzl"

typedef struct {
    const char *function; /* repository_rule or module_extension */
    const char *text;     /* of hook.bzl */
    const char *data;     /* the Starlark value that it works from */
} ct_hook;

/* A .bzl file's text, with each call of `function` going through the hook. NULL if it has none. */
const char *ct_hooked_text(ct_context *cx, const char *text, const char *function);
/* `files` are paths in `dir`. Those that do not call the hook's function stay as they are. */
ct_tree ct_hooked_mirror(ct_context *cx, ct_inputs *inputs, const char *dir, ct_list files, const ct_hook *hook);

#endif
