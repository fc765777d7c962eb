#include "cli/commands.h"

#include <stdio.h>

#include "console/say.h"
#include "generate/pipeline.h"
#include "generate/watch_stage.h"

enum ct_status ct_cmd_generate(ct_context *cx, const ct_request *request, ct_list args) {
    if (args.count) {
        ct_fail(cx, CT_BAD_INPUT,
                "generate does not take %s\n  it takes only options\n  see `crosstie generate --help`", args.items[0]);
    }
    ct_run run = ct_run_prepare(cx, request);
    if (request->options.is_repository) {
        ct_pipeline_refresh(cx, &run);
        ct_watch_build_begins(cx, &run);
        return CT_OK;
    }
    ct_generation generation = ct_pipeline_generate(cx, &run);
    ct_say(stdout, CT_GREEN, generation.report);
    ct_say_notes(cx, generation.notes);
    return CT_OK;
}
