/* Making what Bazel links load the project's shared libraries, and not the site's of the same names.
 *
 * Tests get the site's library directories in LD_LIBRARY_PATH. The loader searches that before a RUNPATH, but after
 * an RPATH, so a link with an rpath of the project's has to give the older kind. */
#ifndef CT_PLAN_LINK_RPATH_H
#define CT_PLAN_LINK_RPATH_H

#include "plan/call.h"
#include "plan/plan.h"

typedef struct ct_rpath_check {
    const ct_compilers *compilers;
    const char *output;
    ct_list own_dirs;   /* the rpaths that the call itself names */
    bool wants_runpath; /* the project asks for one */
} ct_rpath_check;

/* For a link: attaches the check to the plan if it needs one. Returns the flags that go last. */
ct_list ct_rpath_prepare(ct_context *cx, ct_plan *plan, const ct_call *call);
/* A driver's own flags may come before and after all of ours, so this looks at the output. It turns a RUNPATH into an
 * RPATH, and fails if a library of the site would still be loaded in place of the project's. */
void ct_rpath_check_run(ct_context *cx, const ct_rpath_check *check);

#endif
