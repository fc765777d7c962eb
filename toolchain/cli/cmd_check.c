#include "cli/commands.h"

#include <stdio.h>

#include "check/steps.h"
#include "cli/json_reports.h"
#include "generate/aside.h"

enum ct_status ct_cmd_check(ct_context *cx, const ct_request *request, ct_list args) {
    ct_bazel_args sorted = ct_bazel_args_sort(cx, args);
    ct_cli_refuse_among(cx, sorted.flags, "check");
    ct_run run = ct_run_only_looking(cx, ct_run_prepare_for_build(cx, request, sorted));
    ct_generation generation = ct_pipeline_generate_quietly(cx, &run);

    ct_report report = ct_check_all(cx, &run, &generation, sorted);
    if (request->options.json) {
        puts(ct_check_json(cx, &report, generation.notes));
        return report.counts[CT_FAILS] ? CT_FAILED : CT_OK;
    }
    fputs(ct_report_summary(cx, &report), stdout);
    size_t failures = report.counts[CT_FAILS];
    if (failures) {
        printf("%zu of these checks failed: the build would fail, or use another toolchain.\n", failures);
        return CT_FAILED;
    }
    printf("The toolchain works%s.\n", sorted.targets.count ? ", and these targets would use it" : "");
    return CT_OK;
}
