/* A folder that is another one but for a few files: symlinks, around those. */
#ifndef CT_PACKAGE_MIRROR_H
#define CT_PACKAGE_MIRROR_H

#include "inputs/inputs.h"
#include "package/tree.h"

typedef struct {
    const char *dir;
    const char *place; /* the subfolder of the mirror that stands for `dir`; NULL or "" for its root */
    ct_tree changed;   /* these two by their paths in the mirror */
    ct_list removed;
    /* A symlink for each file. Through one to a whole folder, #include "../a.h" would reach the file as it was. */
    bool is_deep;
    /* The same in each top folder that has a change. A rule that walks one, as LLVM's does its overlay, would
     * otherwise see the subfolders with a change and pass over the rest. */
    bool is_deep_at_changes;
} ct_mirror;

/* The changed files, and the symlinks. It leaves out .git and the symlinks of a Bazel that has built in `dir`. */
ct_tree ct_mirror_tree(ct_context *cx, ct_inputs *inputs, const ct_mirror *mirror);

#endif
