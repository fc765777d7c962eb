/* Standing in for what is not there. Every symbol that the project loads exists, and whatever really needs one fails.
 * recipes/support/crosstie.bzl does the rest. */
#ifndef CT_REPOS_EMIT_ABSENT_H
#define CT_REPOS_EMIT_ABSENT_H

#include "repos/emit/draft.h"
#include "repos/project/references.h"

typedef struct {
    const char *why; /* an error of three lines */
    bool is_native;  /* a rule that Bazel itself has is passed on to Bazel */
    bool fails_late; /* in an action, and not in analysis: Bazel analyses these targets without needing them */
} ct_absence;

/* Adds each file that is loaded from the repository, unless the draft has it. */
void ct_absent_add_symbols(ct_context *cx, ct_draft *draft, const ct_references *references, ct_absence absence);
/* Adds a failing target, unless the draft has that target or file. */
void ct_absent_add_target(ct_context *cx, ct_draft *draft, ct_label label, ct_absence absence);
/* A whole repository of those. */
ct_tree ct_absent_repository(ct_context *cx, const char *name, const ct_support *support,
                             const ct_references *references, ct_absence absence);

#endif
