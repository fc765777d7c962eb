#include "check/steps.h"

#include "base/env.h"
#include "base/file.h"
#include "check/displaced.h"
#include "check/needed_repositories.h"
#include "check/sample_programs.h"
#include "check/toolchain_in_use.h"
#include "console/progress.h"
#include "package/publish.h"

/* Programs have to run from it, which /tmp may forbid. */
static const char *make_scratch(ct_context *cx, const ct_run *run) {
    if (ct_workspace_is_writable(cx, &run->workspace)) {
        return ct_package_make_scratch(cx, run->workspace.package_dir);
    }
    return ct_dir_make_temp(cx, ct_env_temp_dir(run->request->invocation.env), "crosstie-check-");
}

ct_report ct_check_all(ct_context *cx, const ct_run *run, const ct_generation *generation, ct_bazel_args args) {
    ct_checker checker = {
        .run = run,
        .generation = generation,
        .args = args,
        .flags = ct_run_bazel_flags(cx, run),
        .dir = make_scratch(cx, run),
        .report = {.env = run->request->invocation.env, .prints_all = !run->request->options.json},
    };
    ct_check_toolset(cx, &checker, &generation->site.target);
    ct_check_toolset(cx, &checker, &generation->site.exec);
    ct_check_genrule(cx, &checker);
    ct_check_families(cx, &checker);
    ct_check_displaced(cx, &checker);
    bool needs_python = !args.targets.count || ct_check_actions(cx, &checker);
    bool is_unanswered = args.targets.count && !checker.is_analysed;
    ct_check_repositories(cx, &checker, is_unanswered);
    if (generation->site.python.id || !is_unanswered) {
        ct_check_python(cx, &checker, needs_python);
    }
    ct_progress_clear();
    return checker.report;
}
