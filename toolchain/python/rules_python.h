/* Which rules_python a project has, and which version of Python it pins.
 *
 * Bazel knows, and one query asks it. The project's text gives a guess for when Bazel cannot be asked. */
#ifndef CT_PYTHON_RULES_PYTHON_H
#define CT_PYTHON_RULES_PYTHON_H

#include "bazel/version.h"
#include "python/pins.h"
#include "starlark/root_files.h"

typedef struct {
    ct_bazel_version bazel;
    ct_root_files root_files;
    ct_list flags;      /* from ct_flags_for_repositories */
    bool wants_headers; /* python.headers is site */
    bool is_repository; /* the package is a repository of its own */
} ct_python_clues;

/* Whether Bazel's answer could differ from the guess. */
bool ct_python_rules_need_asking(const ct_python_clues *clues);
/* The arguments of `bazel query`. It ends with an error for the labels that do not exist, and prints the others. */
ct_list ct_python_rules_query(ct_context *cx, ct_bazel_version bazel);
/* Whether the query got far enough to count. */
bool ct_python_rules_are_answered(ct_context *cx, const ct_python_clues *clues, const char *answer);

/* `answer` is the query's output, or NULL for a guess. */
ct_python_project ct_python_rules_read(ct_context *cx, const ct_python_clues *clues, const char *answer);

#endif
