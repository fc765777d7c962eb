/* Standing in for what is not there. recipes/support/absent.bzl does the rest.
 *
 * A stand-in declares targets that fail when they are needed, or is an argument that makes a target fail. It never has
 * a value: a symbol whose value the project uses is left out, or fails when it is called. */
#ifndef CT_REPOS_EMIT_ABSENT_H
#define CT_REPOS_EMIT_ABSENT_H

#include "repos/emit/draft.h"
#include "repos/project/references.h"

typedef struct {
    const char *why;     /* an error of three lines */
    bool is_native;      /* a rule that Bazel itself has is passed on to Bazel */
    bool fails_late;     /* in an action, and not in analysis: Bazel analyses these targets without needing them */
    bool is_for_listing; /* nothing is built, so it says that a value is needed and goes on with an empty one */
    ct_list flags; /* "//package:name" of the Starlark flags that are set, with = after one that is given a value */
} ct_absence;

/* Adds each file that is loaded from the repository, unless the draft has it. */
void ct_absent_add_symbols(ct_context *cx, ct_draft *draft, const ct_references *references, ct_absence absence);
/* Adds a toolchain that nothing chooses, for each one that is registered. */
void ct_absent_add_toolchains(ct_context *cx, ct_draft *draft, const ct_references *references);
/* Adds a failing target, unless the draft has that target or file. */
void ct_absent_add_target(ct_context *cx, ct_draft *draft, ct_label label, ct_absence absence);
/* A whole repository of those. */
ct_tree ct_absent_repository(ct_context *cx, const char *name, const ct_support *support,
                             const ct_references *references, ct_absence absence);

#endif
