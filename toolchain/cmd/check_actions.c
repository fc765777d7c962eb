#include "cmd/check_actions.h"

#include <unistd.h>

#include "base/file.h"
#include "bazel/aquery.h"
#include "cmd/check_programs.h"
#include "cmd/survey.h"

enum { LINES_OF_OUR_ERROR = 3, LINES_OF_BAZELS_ERROR = 6 };

/* Bazel's first error says most, and one from our own Starlark more still. */
static const char *first_error(ct_context *cx, const ct_process *bazel) {
    ct_buffer log = {0};
    if (lseek(bazel->errors_file, 0, SEEK_SET) == 0) {
        ct_file_read_open(cx, bazel->errors_file, 256 * CT_MIB, &log);
    }
    const char *text = ct_buffer_text(log), *ours = strstr(text, "crosstie: "), *bazels = strstr(text, "ERROR: ");
    if (ours || bazels) {
        text = ours ? ours : bazels;
    }
    size_t count = ours ? LINES_OF_OUR_ERROR : LINES_OF_BAZELS_ERROR;
    return ct_list_join(cx, ct_list_slice(cx, ct_list_split(cx, text, "\n"), 0, count), "\n");
}

static bool ask_bazel(ct_context *cx, ct_checker *checker, ct_survey *survey) {
    ct_list args = ct_list_copy(cx, checker->args.startup);
    /* For targets with no C++ or Python, aquery prints nothing. With this one's action, nothing means a failure. */
    ct_list targets = ct_list_copy(cx, checker->args.targets);
    ct_list_add(cx, &targets, ct_workspace_label(cx, &checker->run->workspace, "canary"));
    ct_list_extend(cx, &args, ct_aquery_args(cx, checker->args.flags, targets));
    ct_process bazel = {.command = ct_run_bazel_command(cx, checker->run, args),
                        .env = checker->run->request->invocation.env,
                        .capture = CT_CAPTURE_APART};
    ct_process_start(cx, &bazel);
    if (!ct_process_wait(cx, &bazel)) {
        bazel.errors = first_error(cx, &bazel);
        ct_check_report(cx, checker, CT_FAILS, "Bazel cannot analyse the targets\n  %s",
                        ct_process_failure(cx, &bazel));
        return false;
    }
    FILE *answer = lseek(bazel.output_file, 0, SEEK_SET) == 0 ? fdopen(bazel.output_file, "r") : NULL;
    if (!answer) {
        ct_file_fail(cx, "read the answer of", bazel.command.items[0]);
    }
    *survey = ct_survey_read(cx, answer, &checker->generation->site);
    fclose(answer);
    if (!survey->action_count || survey->is_cut_short) {
        ct_check_report(cx, checker, CT_FAILS,
                        "Bazel did not say what the targets would run\n  the answer of `%s aquery` %s\n"
                        "  remove any flag or wrapper that changes its output, such as --output_file",
                        bazel.command.items[0], survey->is_cut_short ? "is cut short" : "has no action");
        return false;
    }
    return true;
}

/* The cause and the cure, for a compiler or interpreter that is not ours. */
static const char *why_not_ours(ct_context *cx, const ct_checker *checker, enum ct_usage_kind kind) {
    ct_list names = {0}, causes = {0};
    CT_ADD(cx, &names, "--extra_toolchains", "--platforms");
    if (kind == CT_USES_COMPILER) {
        CT_ADD(cx, &names, "--crosstool_top", "--host_crosstool_top");
    } else {
        CT_ADD(cx, &names, "--python_top", "--noincompatible_use_python_toolchains");
    }
    ct_list_add(cx, &names, "--noincompatible_enable_cc_toolchain_resolution");
    ct_found_flags found = ct_flags_find(cx, checker->flags, names);
    CT_EACH_ITEM(ct_found_flag, flag, found) {
        if (!strstr(flag->text, ct_workspace_label(cx, &checker->run->workspace, ""))) {
            ct_list_add(cx, &causes, ct_format(cx, "%s has %s", flag->place, flag->text));
        }
    }
    if (!causes.count) {
        ct_list_add(cx, &causes, "no flag chose it: a rule changes the platform, or the project registers it");
    }
    const char *cure = ct_settings_forces(cx, &checker->run->settings)
                           ? "remove that, or name a compiler for that platform"
                           : "remove that, or remove `force: false` from crosstie.yaml";
    return ct_format(cx, "%s\n  %s", ct_list_join(cx, causes, "\n  "), cure);
}

static void check_library(ct_context *cx, ct_checker *checker, const ct_usage *usage, const char *users) {
    ct_list flags = ct_list_copy(cx, usage->search_flags);
    ct_list_add(cx, &flags, usage->what);
    const char *step =
        ct_format(cx, "%s: link %s, for %s", ct_role_names[usage->toolset->scope.role], usage->what, users);
    ct_check_step(cx, checker, step, ct_check_link(cx, checker, usage->toolset, flags));
}

static void check_usage(ct_context *cx, ct_checker *checker, const ct_survey *survey, const ct_usage *usage) {
    const char *users = ct_survey_users(cx, survey, usage), *python = checker->generation->site.python.id;
    if (usage->kind == CT_USES_LIBRARY) {
        if (!ct_survey_has_library(cx, survey, usage->what)) {
            check_library(cx, checker, usage, users);
        }
    } else if (usage->toolset) {
        ct_check_report(cx, checker, CT_PASSES, "%s: our compiler builds %s", ct_role_names[usage->toolset->scope.role],
                        users);
    } else if (usage->kind == CT_USES_INTERPRETER && !python) {
        ct_check_report(cx, checker, CT_REMARK, "python: %s runs %s", usage->what, users);
    } else if (usage->kind == CT_USES_INTERPRETER && strstr(usage->what, python)) {
        ct_check_report(cx, checker, CT_PASSES, "python: ours runs %s", users);
    } else {
        ct_check_report(cx, checker, CT_FAILS, "%s, which is not ours, would %s %s\n  %s", usage->what,
                        usage->kind == CT_USES_COMPILER ? "build" : "run", users,
                        why_not_ours(cx, checker, usage->kind));
    }
}

bool ct_check_actions(ct_context *cx, ct_checker *checker) {
    ct_survey survey;
    if (!ask_bazel(cx, checker, &survey)) {
        return false;
    }
    for (size_t i = 0; i < survey.usages.count; i++) {
        check_usage(cx, checker, &survey, survey.usages.items[i]);
    }
    if (!survey.usages.count && !survey.needs_python) {
        ct_check_report(cx, checker, CT_REMARK, "these targets have no C++ or Python actions");
    }
    if (!ct_bazel_has(checker->generation->bazel, CT_BAZEL_SHOWS_SUBSTITUTIONS)) {
        ct_check_report(cx, checker, CT_REMARK,
                        "python: before 6, Bazel does not say which interpreter an action runs");
    }
    return survey.needs_python;
}
