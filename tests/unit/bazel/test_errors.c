#include "unit.h"

#include "bazel/errors.h"

#define FETCH(name) "ERROR: An error occurred during the fetch of repository '" name "':\n"

TEST(a_failed_fetch_is_unavailable_only_if_its_own_error_is_the_networks) {
    const char *errors = FETCH("broken") "Error in fail: no compiler\n" FETCH("lib++ext+made") "Error in download\n";
    ASSERT_LIST(ct_bazel_errors_read(cx, errors).unavailable, "made");
}

TEST(the_last_module_of_a_chain_is_the_unavailable_one) {
    ASSERT_LIST(ct_bazel_errors_read(
                    cx, "ERROR: in module dependency chain <root> -> a@1.0 -> b@2.0: Error accessing registry\n"
                        "ERROR: module not found in registries: c@3.0\n")
                    .unavailable,
                "b|c");
}

TEST(an_undeclared_repository_is_unavailable_once) {
    ASSERT_LIST(ct_bazel_errors_read(cx,
                                     "ERROR: Failed to load Starlark extension '@@a//:d.bzl'.\n"
                                     "Cycle in the workspace file detected: it is used prior to being defined.\n"
                                     "ERROR: Repository '@@b' is not defined\nERROR: Repository '@b' is not defined\n"
                                     "ERROR: Repository '@c' has no such package\n")
                    .unavailable,
                "a|b");
}

TEST(needed_repositories_and_foreign_modules_are_named) {
    ASSERT_LIST(
        ct_bazel_errors_read(cx, CT_NEEDED_ERROR "a//:x\n" CT_NEEDED_ERROR "b, which\n" CT_NEEDED_ERROR "a//:y").needed,
        "a|b");
    ASSERT_LIST(ct_bazel_errors_read(cx, "ERROR: overrides on nonexistent module(s): a, b.c. Type 'bazel help'")
                    .foreign_modules,
                "a|b.c");
    ASSERT_LIST(ct_bazel_errors_read(cx, "ERROR: another").foreign_modules, "");
}

TEST(a_summary_starts_at_the_first_error_and_has_no_trace) {
    ASSERT_TEXT(ct_bazel_errors_read(
                    cx, "Starting\nERROR: a\nTraceback (most recent call last):\n\tFile x\nError in b\nINFO: c\n")
                    .summary,
                "| ERROR: a\n  | Error in b");
    ASSERT_TEXT(ct_bazel_errors_read(cx, "Loading: 0 packages\n").summary, "Bazel failed, and printed no error");
}

TEST(bazels_errors_name_the_failed_repositories) {
    ASSERT_LIST(ct_bazel_errors_read(cx, "ERROR: An error occurred during the fetch of repository 'a':\n"
                                         "ERROR: x: An error occurred during the fetch of repository '@@+e+b':\n")
                    .failed_fetches,
                "a|+e+b");
}
