/* What serving repositories adds to a package: folders, and the flags that make Bazel take them. */
#ifndef CT_REPOS_SERVED_H
#define CT_REPOS_SERVED_H

#include "base/list.h"
#include "package/tree.h"

typedef struct {
    ct_list flags;       /* for every command of Bazel's; of two for one repository, the later wins */
    ct_list build_flags; /* for those that build */
    /* Like `flags`, but in place of all the project's values, through the invocation policy. */
    ct_list forced_flags;
    ct_trees trees;
    ct_list names; /* the repositories and modules that are served */
} ct_served;

/* Adds a folder that is named by `tree.name` and an id of what it holds. Returns the path that it will have. */
const char *ct_served_add_tree(ct_context *cx, ct_served *served, const char *package_dir, ct_tree tree);
/* Adds all of `later`, whose flags then win. */
void ct_served_extend(ct_context *cx, ct_served *served, const ct_served *later);
/* The flags, as lines of an rc file. */
const char *ct_served_rc_text(ct_context *cx, const ct_served *served);

#endif
