#include "cli/commands.h"

#include <stdio.h>

#include "base/env.h"
#include "base/path.h"
#include "console/colour.h"
#include "generate/aside.h"
#include "generate/pipeline.h"
#include "model/names.h"
#include "plan/dispatch.h"

static bool changes_the_toolchain(const ct_settings_options *options) {
    for (const ct_yaml_entry *option = options->values.first; option; option = option->next) {
        if (!ct_equal(option->key, ct_keys[CT_KEY_BAZEL_VERSION].name)) {
            return true;
        }
    }
    return options->config_path != NULL;
}

static const char *tool_under(ct_context *cx, const char *dir, const char *tool) {
    const char *path = ct_path_join(cx, dir, tool);
    return ct_path_exists(path) && ct_entry_locate(cx, path) ? path : NULL;
}

static const char *find_by_name(ct_context *cx, const ct_request *request, const char *tool) {
    const char *package_dir = ct_request_workspace(cx, request).package_dir;
    if (changes_the_toolchain(&request->options.settings) ||
        !ct_path_exists(ct_path_join(cx, package_dir, CT_TOOLCHAIN_FILE))) {
        ct_run run = ct_run_only_looking(cx, ct_run_prepare(cx, request));
        ct_pipeline_generate_quietly(cx, &run);
        package_dir = run.workspace.package_dir;
    }
    return tool_under(cx, ct_path_join(cx, package_dir, "bin"), tool);
}

/* Bazel prints paths from its execution root, which mirrors the workspace and has the repositories. */
static const char *find_by_path(ct_context *cx, const ct_request *request, const char *tool) {
    const char *root = ct_request_workspace(cx, request).root, *found = tool_under(cx, root, tool);
    const char *bazel_out = ct_path_real(cx, ct_path_join(cx, root, "bazel-out"));
    return found || !bazel_out ? found : tool_under(cx, ct_path_parent(cx, bazel_out), tool);
}

static const char *why_not_found(const char *tool) {
    if (ct_entry_is_public(tool)) {
        return "it was generated with no Python";
    }
    if (!strchr(tool, '/')) {
        return "the wrappers go by their own names, whichever compiler they run";
    }
    return "no wrapper has that path; a later generation may have replaced it";
}

static const char *find_tool(ct_context *cx, const ct_request *request, const char *tool) {
    if (strchr(tool, '/') && ct_entry_locate(cx, tool)) {
        return tool;
    }
    const char *path = ct_entry_is_public(tool) ? find_by_name(cx, request, tool) : find_by_path(cx, request, tool);
    if (!path) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s is not a tool of this toolchain\n  %s\n"
                "  name cc, c++, python3, or a wrapper's path from a recent build",
                tool, why_not_found(tool));
    }
    return path;
}

enum ct_status ct_cmd_explain(ct_context *cx, const ct_request *request, ct_list args) {
    if (ct_equal(ct_list_first(args), "--")) {
        args = ct_list_tail(cx, args, 1);
    }
    if (!args.count) {
        ct_fail(cx, CT_BAD_INPUT,
                "explain was given no tool\n  it explains one call\n  write it like `crosstie explain -- cc -c a.c`");
    }
    ct_list caller_env = request->invocation.env;
    ct_plan plan = {.entry = ct_entry_load(cx, find_tool(cx, request, args.items[0]), caller_env),
                    .explains = true,
                    .keeps_files = true};
    /* An action has none of the caller's variables. */
    ct_list env = {0};
    ct_env_set(cx, &env, "TMPDIR", ct_env_get(caller_env, "TMPDIR"));
    ct_plan_make(cx, &plan, ct_list_tail(cx, args, 1), env);
    const char *text = ct_plan_describe(cx, &plan), *command = text;
    while (*command == '#') {
        command = strchr(command, '\n') + 1;
    }
    fputs(ct_terminal_paint(cx, caller_env, stdout, CT_YELLOW, ct_copy(cx, text, (size_t)(command - text))), stdout);
    fputs(command, stdout);
    return CT_OK;
}
