#include "cli/commands.h"

#include "compdb/update.h"
#include "generate/aside.h"

enum ct_status ct_cmd_compdb(ct_context *cx, const ct_request *request, ct_list args) {
    ct_bazel_args sorted = ct_bazel_args_sort(cx, args);
    ct_cli_refuse_among(cx, sorted.flags, "compdb");
    if (!sorted.targets.count) {
        ct_fail(cx, CT_BAD_INPUT,
                "compdb was given no targets\n  it lists the sources that they need\n"
                "  write it like `crosstie compdb //...`");
    }
    ct_run run = ct_run_only_looking(cx, ct_run_prepare_for_build(cx, request, sorted));
    ct_compdb_update(cx, &run, sorted);
    return CT_OK;
}
