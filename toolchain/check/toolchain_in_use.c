#include "check/toolchain_in_use.h"

#include "base/path.h"
#include "bazel/aquery.h"
#include "check/analysis.h"
#include "check/linked_libraries.h"
#include "check/stub_runs.h"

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
    const char *cure = "remove `force: false` from crosstie.yaml";
    if (ct_settings_forces(cx, &checker->run->settings)) {
        cure = kind == CT_USES_COMPILER ? "name a compiler for that platform" : "name an interpreter for that platform";
    }
    return ct_format(cx, "%s\n  remove that, or %s", ct_list_join(cx, causes, "\n  "), cure);
}

static bool is_our_python(const ct_found_pythons *pythons, const char *interpreter) {
    CT_EACH_ITEM(ct_found_python, found, *pythons) {
        if (strstr(interpreter, found->python.id)) {
            return true;
        }
    }
    return false;
}

static void check_usage(ct_context *cx, ct_checker *checker, const ct_actions *actions, const ct_usage *usage) {
    const char *users = ct_actions_users(cx, actions, usage);
    const ct_found_pythons *pythons = &checker->generation->site.pythons;
    if (usage->toolset) {
        ct_check_report(cx, checker, CT_PASSES, "%s: our compiler builds %s", ct_role_names[usage->toolset->scope.role],
                        users);
    } else if (usage->kind == CT_USES_INTERPRETER && is_our_python(pythons, usage->what)) {
        ct_check_report(cx, checker, CT_PASSES, "python: ours runs %s", users);
    } else if (usage->kind == CT_USES_INTERPRETER && (!pythons->count || ct_equal(pythons->fallback, "project"))) {
        ct_check_report(cx, checker, CT_REMARK, "python: %s runs %s", usage->what, users);
    } else {
        ct_check_report(cx, checker, CT_FAILS, "%s, which is not ours, would %s %s\n  %s", usage->what,
                        usage->kind == CT_USES_COMPILER ? "build" : "run", users,
                        why_not_ours(cx, checker, usage->kind));
    }
}

/* Only a note, since no process need load both. */
static void check_protos(ct_context *cx, ct_checker *checker, const ct_actions *actions) {
    const ct_shared_input *duplicate = ct_proto_links_duplicate(&actions->proto_links);
    if (duplicate) {
        ct_check_report(cx, checker, CT_REMARK,
                        "target: a program that loads both %s and %s will abort\n"
                        "  each has %s, and a shared libprotobuf takes a .proto file only once\n"
                        "  add protobuf to repositories.static, or take it out of repositories.site",
                        ct_path_name(duplicate->outputs[0]), ct_path_name(duplicate->outputs[1]),
                        ct_path_name(duplicate->input));
    }
}

bool ct_check_actions(ct_context *cx, ct_checker *checker) {
    ct_actions actions;
    if (!ct_check_query(cx, checker, ct_aquery_args, &actions)) {
        return false;
    }
    checker->is_analysed = true;
    for (size_t i = 0; i < actions.usages.count; i++) {
        if (actions.usages.items[i]->kind != CT_USES_LIBRARY) {
            check_usage(cx, checker, &actions, actions.usages.items[i]);
        }
    }
    ct_map untried = ct_check_libraries(cx, checker, &actions);
    ct_check_stub_runs(cx, checker, &actions, &untried);
    check_protos(cx, checker, &actions);
    if (!actions.usages.count && !actions.needs_python) {
        ct_check_report(cx, checker, CT_REMARK, "these targets have no C++ or Python actions");
    }
    if (!ct_bazel_has(checker->generation->bazel, CT_BAZEL_SHOWS_SUBSTITUTIONS)) {
        ct_check_report(cx, checker, CT_REMARK,
                        "python: before 6, Bazel does not say which interpreter an action runs");
    }
    return actions.needs_python;
}
