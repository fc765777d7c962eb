/* Keeping the toolchain when one Bazel leads to another.
 *
 * Bazelisk and Bazel's own script run a workspace's tools/bazel, with the Bazel that they chose in BAZEL_REAL. If that
 * leads to crosstie, crosstie must run this Bazel. And if it was crosstie that started them, it must not act twice. */
#ifndef CT_CLI_NESTED_H
#define CT_CLI_NESTED_H

#include "generate/run.h"

/* The request with that Bazel, and with the environment that Bazel is to get. Fails if the `bazel` that
 * crosstie runs has led back to the same `command`. */
ct_request ct_nested_request(ct_context *cx, ct_request request, const char *command, ct_list args);

/* Whether `run` would start a program that could call Bazel again. */
bool ct_nested_runs_program(ct_context *cx, const ct_run *run);
/* Bazel's arguments, changed so that it builds that program and writes a script in place of running it. */
ct_list ct_nested_script_args(ct_context *cx, const ct_run *run, const char *script_path);
/* Execs that script, with our `bazel` first on its PATH. Bazel's own PATH stays as it is, since actions depend on it.
 */
_Noreturn void ct_nested_become_program(ct_context *cx, const ct_run *run, const char *script_path);

#endif
