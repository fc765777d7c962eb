/* A workspace in the scratch directory, for the tests of this folder. */
#ifndef UNIT_BAZEL_SAMPLE_H
#define UNIT_BAZEL_SAMPLE_H

#include "unit.h"

#include "bazel/rc_reader.h"

static inline ct_workspace sample_workspace(void) {
    return (ct_workspace){scratch, "ours", .package_dir = in_scratch("ours"), .main_dir = in_scratch("ours")};
}

/* Started in "sub", with "home" as HOME. */
static inline ct_invocation sample_invocation(void) {
    ct_invocation invocation = {.start_dir = in_scratch("sub")};
    ct_list_add(cx, &invocation.env, CT_CONCAT(cx, "HOME=", in_scratch("home")));
    return invocation;
}

/* With `text` as the workspace's .bazelrc, and without this machine's own. */
static inline ct_rc sample_rc(const char *text, const char *startup) {
    ct_invocation invocation = sample_invocation();
    ct_workspace workspace = sample_workspace();
    put(".bazelrc", text);
    return ct_rc_read(cx, &invocation, &workspace, words(CT_CONCAT(cx, "--nosystem_rc ", startup)), NULL);
}

#endif
