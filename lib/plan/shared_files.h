/* Views and small files that compiles share. They live where the wrapper runs, in one directory for each
 * user under TMPDIR, and each call brings those that it uses up to date. */
#ifndef CT_PLAN_SHARED_FILES_H
#define CT_PLAN_SHARED_FILES_H

#include "plan/plan.h"

/* The path of a file with that name and text. */
const char *ct_shared_files_file(ct_context *cx, ct_plan *plan, const char *name, const char *text);

/* A view's path ends as the real directory's does, so prefix maps carry over to it whatever their order:
 * /sw/include has the view ROOT/sw/include. */
typedef struct {
    const char *path;
    const char *root, *real_root; /* the starts of the two paths; the real one is empty unless it has a ".." */
} ct_view;

/* A directory of symlinks to all that `dir` holds but the `hidden` families. Its parent mirrors the real
 * parent, for headers that include "../lib/x.h". */
ct_view ct_shared_files_view(ct_context *cx, ct_plan *plan, const char *dir, ct_list hidden);

#endif
