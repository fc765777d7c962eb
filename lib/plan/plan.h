/* A plan: the command that does the work of one call of a tool. dispatch.h makes one.
 *
 * Planning builds nothing. It does look at the disk, write the views and files that the command names,
 * and ask the compiler for its include directories when a call's flags may have moved them. */
#ifndef CT_PLAN_PLAN_H
#define CT_PLAN_PLAN_H

#include "base/buffer.h"
#include "model/entry.h"

/* The API hands this out, as an opaque type. */
typedef struct ct_plan {
    /* Set by the caller. */
    ct_entry entry;
    bool explains;    /* asks for `reasons` */
    bool keeps_files; /* for a command that runs after this process has gone */
    bool runs_here;   /* for one that this process execs or waits for */

    const char *program;
    ct_list command, env;
    ct_list reasons;
    const char *scratch;
    ct_buffer set_aside;        /* the lines of a long link's objects, which are not among the call's arguments */
    ct_list set_aside_prebuilt; /* those of them that Bazel did not compile: archives, and other rules' objects */
    bool has_files;             /* which have to be removed after the command */
    const char *depfile;        /* the caller's, which must not be left over from an earlier run */
    const char *input;          /* set if standard input has to be saved there, for the audit to read too */
    struct ct_audit *audit;     /* set if the headers that the command reads have to be checked */
    struct ct_rpath_check *rpath_check; /* set if the output's rpath has to be checked */
    bool runs_nvcc;
} ct_plan;

/* Records a reason, if the plan explains. */
void ct_plan_note(ct_context *cx, ct_plan *plan, const char *format, ...) CT_PRINTF(3, 4);
/* The command, ready to paste into a shell, after the reasons as comments. Secrets are left out. */
const char *ct_plan_describe(ct_context *cx, const ct_plan *plan);

/* This user's directory under TMPDIR, for files that outlast a call. NULL if it is not this user's alone. */
const char *ct_plan_user_dir(ct_context *cx, ct_list env);
/* A path for a file that lasts as long as the plan. */
const char *ct_plan_scratch(ct_context *cx, ct_plan *plan, const char *name);
/* A path for a plan's only file, which is cheaper without a directory. */
const char *ct_plan_lone_file(ct_context *cx, ct_plan *plan, const char *name);
/* Writes a response file there, and returns its path. */
const char *ct_plan_write_response(ct_context *cx, ct_plan *plan, const char *name, ct_list args);

#endif
