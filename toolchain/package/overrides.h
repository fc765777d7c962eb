/* What serving repositories adds to a package: folders, and the flags that make Bazel take them. */
#ifndef CT_PACKAGE_OVERRIDES_H
#define CT_PACKAGE_OVERRIDES_H

#include "base/list.h"
#include "base/map.h"
#include "package/tree.h"

typedef struct {
    ct_list flags;       /* for every command of Bazel's; of two for one repository, the later wins */
    ct_list build_flags; /* for those that build */
    /* Like `flags`, but in place of all the project's values, through the invocation policy. */
    ct_list forced_flags;
    ct_list startup_options;
    ct_trees trees;
    ct_map tree_names;
    ct_list names; /* the repositories and modules that are served */
} ct_overrides;

/* Adds a folder that is named by `tree.name` and an id of what it holds. Returns the path that it will have. */
const char *ct_overrides_add_tree(ct_context *cx, ct_overrides *served, const char *package_dir, ct_tree tree);
/* Adds all of `later`, whose flags then win. */
void ct_overrides_extend(ct_context *cx, ct_overrides *served, const ct_overrides *later);
/* `served` without the --override_repository of those. */
ct_overrides ct_overrides_without(ct_context *cx, ct_overrides served, ct_list canonicals);
/* Writes the folders under `dir`, for a Bazel that has to see them before the package is published. */
void ct_overrides_write(ct_context *cx, const ct_overrides *served, const char *dir);
/* The flags, as lines of an rc file. */
const char *ct_overrides_rc_text(ct_context *cx, const ct_overrides *served);

#endif
