#include "unit.h"

#include "repos/bazel_errors.h"

#define FETCH(name) "ERROR: An error occurred during the fetch of repository '" name "':\n"

TEST(a_failed_fetch_is_unavailable_only_if_its_own_error_is_the_networks) {
    const char *errors = FETCH("broken") "Error in fail: no compiler\n" FETCH("lib++ext+made") "Error in download\n";
    ASSERT_LIST(ct_errors_unavailable(cx, errors), "made");
}

TEST(the_last_module_of_a_chain_is_the_unavailable_one) {
    ASSERT_LIST(ct_errors_unavailable(
                    cx, "ERROR: in module dependency chain <root> -> a@1.0 -> b@2.0: Error accessing registry\n"
                        "ERROR: module not found in registries: c@3.0\n"),
                "b|c");
}

TEST(an_undeclared_repository_is_unavailable_once) {
    ASSERT_LIST(ct_errors_unavailable(cx,
                                      "ERROR: Failed to load Starlark extension '@@a//:d.bzl'.\n"
                                      "Cycle in the workspace file detected: it is used prior to being defined.\n"
                                      "ERROR: Repository '@@b' is not defined\nERROR: Repository '@b' is not defined\n"
                                      "ERROR: Repository '@c' has no such package\n"),
                "a|b");
}

TEST(needed_repositories_and_foreign_modules_are_named) {
    ASSERT_LIST(ct_errors_needed(cx, CT_NEEDED_ERROR "a//:x\n" CT_NEEDED_ERROR "b, which\n" CT_NEEDED_ERROR "a//:y"),
                "a|b");
    ASSERT_LIST(ct_errors_foreign_modules(cx, "ERROR: overrides on nonexistent module(s): a, b.c. Type 'bazel help'"),
                "a|b.c");
    ASSERT_LIST(ct_errors_foreign_modules(cx, "ERROR: another"), "");
}

TEST(a_summary_starts_at_the_first_error_and_has_no_trace) {
    ASSERT_TEXT(ct_errors_summary(
                    cx, "Starting\nERROR: a\nTraceback (most recent call last):\n\tFile x\nError in b\nINFO: c\n"),
                "| ERROR: a\n  | Error in b");
    ASSERT_TEXT(ct_errors_summary(cx, "Loading: 0 packages\n"), "Bazel failed, and printed no error");
}
