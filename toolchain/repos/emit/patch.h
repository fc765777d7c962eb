/* Applying patches to a folder that must not be written to. */
#ifndef CT_REPOS_EMIT_PATCH_H
#define CT_REPOS_EMIT_PATCH_H

#include "inputs/which.h"
#include "package/tree.h"

typedef struct {
    ct_tree files;   /* as the patches leave them */
    ct_list removed; /* paths */
} ct_patched;

/* The paths that a patch names, without their first `strip` parts. Fails for one that leads out of the folder. */
ct_list ct_patch_paths(ct_context *cx, const char *patch, const char *text, unsigned strip);
/* `patches` are paths, and the `patch` program applies them to copies under `scratch`. `name` is for errors. */
ct_patched ct_patch_apply(ct_context *cx, ct_lookup lookup, const char *scratch, const char *name, const char *dir,
                          ct_list patches, unsigned strip);

#endif
