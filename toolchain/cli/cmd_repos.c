#include "cli/commands.h"

#include <stdio.h>

#include "base/quote.h"
#include "bazel/argv.h"
#include "cli/json_reports.h"
#include "console/say.h"
#include "generate/aside.h"
#include "generate/pipeline.h"
#include "repos/listing/suggestion.h"

static void print(ct_context *cx, const char *text) { fputs(ct_quote_terminal(cx, text), stdout); }

enum ct_status ct_cmd_repos(ct_context *cx, const ct_request *request, ct_list args) {
    ct_bazel_args sorted = ct_bazel_args_sort(cx, args);
    ct_cli_refuse_among(cx, sorted.flags, "repos");
    if (!sorted.targets.count) {
        ct_fail(cx, CT_BAD_INPUT,
                "repos was given no target\n  it lists what some targets reach\n  name them, like //app:main or //...");
    }
    ct_run run = ct_run_prepare_for_build(cx, request, sorted);
    run.purpose = CT_FOR_LISTING;
    run = ct_run_only_looking(cx, run);
    run.server = ct_own_server_make(cx, request->invocation.env);
    ct_generation generation = ct_pipeline_generate(cx, &run);
    ct_say_notes(cx, generation.notes);

    ct_repository_plan offline = {0};
    ct_reach reach = ct_run_reach_offline(cx, &run, &generation.repositories, sorted, &offline);
    ct_repo_table listing = {generation.repositories.planner, &generation.repositories.config,
                             &generation.repositories.plan, &offline, &reach};
    ct_list faults = ct_table_faults(cx, &listing);
    const char *suggestion = ct_repos_suggestion(cx, &listing);
    /* With a folder missing, it is no fault that Bazel stops early. */
    bool awaits_folders = suggestion && strstr(suggestion, "FOLDER");
    if (reach.failure && (reach.fails_by_itself || !awaits_folders)) {
        ct_list_add(
            cx, &faults,
            CT_CONCAT(cx, "Bazel cannot analyse all the targets, so this list is not whole\n  ", reach.failure));
    }
    if (request->options.json) {
        puts(ct_repos_json(cx, &listing, faults));
        return faults.count ? CT_FAILED : CT_OK;
    }
    print(cx, ct_table_text(cx, &listing));
    CT_EACH(fault, faults) {
        ct_say(stdout, CT_RED, CT_CONCAT(cx, "\nerror: ", ct_quote_terminal(cx, fault), "\n"));
    }
    if (suggestion) {
        print(
            cx,
            CT_CONCAT(
                cx,
                "\n# To build offline, run `crosstie fetch` with a network, which saves what is needed in a bundle.\n"
                "# Only if you cannot, set these keys in crosstie.yaml instead.\n",
                awaits_folders ? "# For each FOLDER, unpack that source and remove the #. Then run this again.\n" : "",
                suggestion));
    } else if (!faults.count) {
        print(cx, "\nThese targets need no network.\n");
    }
    return faults.count ? CT_FAILED : CT_OK;
}
