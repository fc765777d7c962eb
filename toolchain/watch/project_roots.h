/* The installed files that only the project names, as `linkopts = ["-L/opt/lib"]` or a genrule's /opt/bin/gen do.
 *
 * Starlark is not evaluated. A path counts if it stands in a string, and a bare folder counts as a prefix, which covers
 * `"-L" + PREFIX + "/lib"`. */
#ifndef CT_WATCH_PROJECT_ROOTS_H
#define CT_WATCH_PROJECT_ROOTS_H

#include "bazel/flags_in_force.h"
#include "watch/scan.h"

/* A build, as far as it says which paths are named. */
typedef struct {
    const char *workspace_root;
    ct_flag_sources flags;
    const ct_rc *rc; /* with `startup` and `env`, to find what Bazel has fetched */
    ct_list startup, env;
} ct_project_build;

/* The absolute paths in the strings of some Starlark, each behind a letter for what the words around it make of it. */
ct_list ct_starlark_paths(ct_context *cx, const char *text);
/* The absolute paths in a workspace's Starlark, the repositories that Bazel has fetched for it, and a build's flags.
 * `memory_dirs` keep those of the repositories, for a checkout that has fetched nothing yet. */
ct_list ct_project_paths(ct_context *cx, ct_scanner *scanner, const ct_project_build *build, ct_list memory_dirs);
/* `groups`, with those of the `paths` that exist and that no root covers yet. */
ct_groups ct_groups_with_paths(ct_context *cx, ct_groups groups, ct_list paths, const char *workspace_root);

#endif
