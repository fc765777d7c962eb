#include "cli/commands.h"

#include <stdio.h>

#include "base/env.h"
#include "base/path.h"
#include "console/say.h"
#include "generate/pipeline.h"
#include "generate/watch_stage.h"

/* A project may pin an earlier repository.bzl, which runs again only when one of these changes. */
static void list_inputs(ct_context *cx, const ct_run *run) {
    ct_list names = ct_keys_variables(cx);
    CT_EACH(entry, run->settings.recorded) {
        ct_list_add(cx, &names, ct_pair_name(cx, entry));
    }
    CT_EACH(name, names) {
        printf("variable %s\n", name);
    }
    CT_EACH_ITEM(ct_watch, watch, run->request->inputs->watches) {
        const char *path = watch->path;
        if (watch->aspect == CT_CONTENTS && *path == '/' && !strchr(path, '\n') &&
            !ct_path_within(path, run->workspace.package_dir) && !ct_path_is_dir(path)) {
            printf("file %s\n", path);
        }
    }
}

enum ct_status ct_cmd_generate(ct_context *cx, const ct_request *request, ct_list args) {
    if (args.count) {
        ct_fail(cx, CT_BAD_INPUT,
                "generate does not take %s\n  it takes only options\n  see `crosstie generate --help`", args.items[0]);
    }
    ct_run run = ct_run_prepare(cx, request);
    if (request->options.is_repository) {
        ct_pipeline_refresh(cx, &run);
        ct_watch_build_begins(cx, &run);
        list_inputs(cx, &run);
        return CT_OK;
    }
    ct_generation generation = ct_pipeline_generate(cx, &run);
    ct_say(stdout, CT_GREEN, generation.report);
    ct_say_notes(cx, generation.notes);
    return CT_OK;
}
