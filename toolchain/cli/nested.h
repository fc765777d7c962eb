/* Keeping the toolchain when one Bazel leads to another.
 *
 * Bazelisk and Bazel's own script run a workspace's tools/bazel, with the Bazel that they chose in BAZEL_REAL. If that
 * leads to crosstie, crosstie must run this Bazel. And if it was crosstie that started them, it must not act twice. */
#ifndef CT_CLI_NESTED_H
#define CT_CLI_NESTED_H

#include "generate/run.h"

/* The request with that Bazel, and with the environment that Bazel is to get. */
ct_request ct_nested_request(ct_context *cx, ct_request request);

/* Whether `run` would start a program that could call Bazel again. */
bool ct_nested_runs_program(ct_context *cx, const ct_run *run);
/* Has Bazel build it, and becomes it, with our `bazel` first on its PATH. Returns Bazel's status if there is no
 * program to run. Bazel's own PATH stays as it is, since actions depend on that. */
int ct_nested_run_program(ct_context *cx, const ct_run *run);

#endif
