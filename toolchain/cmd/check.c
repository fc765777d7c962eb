#include "cmd/check.h"

#include <stdio.h>

#include "base/env.h"
#include "base/file.h"
#include "cmd/check_actions.h"
#include "cmd/check_flags.h"
#include "cmd/check_programs.h"
#include "cmd/check_repositories.h"
#include "cmd/json_reports.h"
#include "package/publish.h"

/* Programs have to run from it, which /tmp may forbid. */
static const char *make_scratch(ct_context *cx, const ct_run *run) {
    if (ct_workspace_is_writable(cx, &run->workspace)) {
        return ct_package_make_scratch(cx, run->workspace.package_dir);
    }
    return ct_dir_make_temp(cx, ct_env_temp_dir(run->request->invocation.env), "crosstie-check-");
}

enum ct_status ct_cmd_check(ct_context *cx, const ct_request *request, ct_list args) {
    ct_bazel_args sorted = ct_bazel_args_sort(cx, args);
    ct_cli_refuse_among(cx, sorted.flags, "check");
    ct_run run = ct_run_prepare_for_build(cx, request, sorted);
    ct_generation generation = ct_pipeline_generate_quietly(cx, &run);

    ct_checker checker = {
        .run = &run,
        .generation = &generation,
        .args = sorted,
        .flags = ct_run_bazel_flags(cx, &run),
        .dir = make_scratch(cx, &run),
        .report = {.env = request->invocation.env, .prints_all = !request->options.json},
    };
    ct_check_toolset(cx, &checker, &generation.site.target);
    ct_check_toolset(cx, &checker, &generation.site.exec);
    ct_check_families(cx, &checker);
    ct_check_displaced(cx, &checker);
    size_t earlier_failures = checker.report.counts[CT_FAILS];
    bool needs_python = !sorted.targets.count || ct_check_actions(cx, &checker);
    ct_check_repositories(cx, &checker, checker.report.counts[CT_FAILS] > earlier_failures);
    ct_check_python(cx, &checker, needs_python);
    ct_report_progress(cx, &checker.report, NULL);
    if (request->options.json) {
        puts(ct_check_json(cx, &checker.report, generation.notes));
        return checker.report.counts[CT_FAILS] ? CT_FAILED : CT_OK;
    }
    fputs(ct_report_summary(cx, &checker.report), stdout);
    size_t failures = checker.report.counts[CT_FAILS];
    if (failures) {
        printf("%zu of these checks failed: the build would fail, or use another toolchain.\n", failures);
        return CT_FAILED;
    }
    printf("The toolchain works%s.\n", sorted.targets.count ? ", and these targets would use it" : "");
    return CT_OK;
}
