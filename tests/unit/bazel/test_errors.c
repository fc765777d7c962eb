#include "unit.h"

#include "bazel/errors.h"

#define FETCH(name) "ERROR: An error occurred during the fetch of repository '" name "':\n"

TEST(a_failed_fetch_needs_the_network_only_if_its_own_error_says_so) {
    ct_bazel_errors errors = ct_bazel_errors_read(
        cx,
        FETCH(
            "broken") "Error in fail: no compiler\nINFO: Repository lib++ext+made instantiated at:\n  <builtin>\n"
                      "Repository rule get defined at:\n  /ws/get.bzl:4:22: in <toplevel>\n" FETCH(
                          "@@lib++ext+made") "Error in download: download is disabled\n"
                                             "ERROR: fetching local_repository rule //external:sub: No WORKSPACE file found in /base/external/sub\n");
    const ct_failed_fetch *failed = errors.failed_fetches.items;
    ASSERT_INT(errors.failed_fetches.count, 3);
    ASSERT(!failed[0].needs_network && !failed[0].rule_file && failed[1].needs_network && !failed[1].lacks_folder &&
           failed[2].lacks_folder);
    ASSERT_TEXT(failed[0].cause, "| Error in fail: no compiler");
    ASSERT_TEXT(failed[1].canonical, "lib++ext+made");
    ASSERT_TEXT(failed[1].rule_file, "/ws/get.bzl");
    ASSERT_TEXT(failed[2].canonical, "sub");
}

TEST(the_last_module_of_a_chain_is_the_missing_one) {
    ct_bazel_errors errors = ct_bazel_errors_read(
        cx,
        "ERROR: in module dependency chain <root> -> a@1.0 -> b@2.0: Error accessing registry https://r:1/x: down\n");
    ASSERT_TEXT(errors.missing_module, "b@2.0");
    ASSERT_TEXT(errors.silent_registry, "https://r:1/x");
    ASSERT_TEXT(ct_bazel_errors_read(cx, "ERROR: module not found in registries: c@3.0\n").missing_module, "c@3.0");
}

TEST(an_undeclared_repository_is_named_once) {
    ASSERT_LIST(ct_bazel_errors_read(cx,
                                     "ERROR: Failed to load Starlark extension '@@a//:d.bzl'.\n"
                                     "Cycle in the workspace file detected: it is used prior to being defined.\n"
                                     "ERROR: Repository '@@b' is not defined\nERROR: Repository '@b' is not defined\n"
                                     "ERROR: Repository '@c' has no such package\n")
                    .undeclared,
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
