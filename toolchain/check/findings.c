#include "check/findings.h"

#include "base/path.h"

enum { LINES_SHOWN = 3, MOST_SHOWN = 20 };

struct ct_finding {
    ct_usage users;
    enum ct_verdict verdict;
    const char *verb, *cause, *cure;
};

static const char *const verbs[] = {
    [CT_STUB_COMPILE] = "compile", [CT_STUB_ARCHIVE] = "archive", [CT_STUB_LINK] = "link"};

static void add(ct_context *cx, ct_findings *findings, const ct_action_group *group, struct ct_finding seen) {
    const char *key =
        ct_format(cx, "%d %d %s %s", (int)group->usage.toolset->scope.role, (int)seen.verdict, seen.verb, seen.cause);
    struct ct_finding *finding = ct_map_get(&findings->by_key, key);
    if (finding) {
        finding->users.count += group->usage.count;
        return;
    }
    finding = CT_NEW(cx, struct ct_finding);
    *finding = seen;
    finding->users = group->usage;
    ct_map_set(cx, &findings->by_key, key, finding);
    CT_PUSH(cx, &findings->all, finding); // NOLINT(bugprone-sizeof-expression)
}

void ct_findings_add_pass(ct_findings *findings, const ct_action_group *group) {
    findings->groups_passed++;
    findings->actions_passed[group->stub.kind] += group->usage.count;
}

/* The first lines that say something, without the name of the trial's own file. */
static const char *cause_of(ct_context *cx, const ct_process *failed) {
    ct_list lines = ct_list_split(cx, failed->output, "\r\n"), shown = {0};
    bool has_error = strstr(failed->output, "error: ") && !strstr(failed->output, "ld returned");
    CT_EACH(line, lines) {
        bool is_noise = strstr(line, "ld returned ") || strstr(line, "linker command failed") ||
                        strstr(line, " generated.") || strstr(line, "--help option") ||
                        (has_error && strstr(line, "warning: "));
        const char *own = strstr(line, "trial");
        size_t digits = own ? strspn(own + strlen("trial"), "0123456789") : 0;
        if (digits) {
            line = ct_replace(cx, line, ct_copy(cx, own, strlen("trial") + digits), CT_STUB_NAME);
        }
        if (!is_noise && shown.count < LINES_SHOWN) {
            ct_list_add(cx, &shown, ct_format(cx, "| %.300s", line));
        }
    }
    return shown.count ? ct_list_join(cx, shown, "\n  ") : ct_process_failure(cx, failed);
}

/* lld takes gcc's bytecode for an object that defines nothing, not even the stub's main. */
static bool ignores_bytecode(const ct_action_group *link, const char *output) {
    return ct_group_makes_bytecode(link->compile) && strstr(output, "undefined symbol: main\n");
}

static const char *cure_for(ct_context *cx, const ct_action_group *group, const char *output) {
    const char *suffix = ct_toolset_suffix(group->usage.toolset);
    if (group->stub.kind == CT_STUB_COMPILE) {
        return ct_format(
            cx,
            "remove the flag, perhaps by a --config or --define of the project; or name the compiler that it is for in CC%s",
            suffix);
    }
    if (group->stub.kind == CT_STUB_ARCHIVE) {
        return ct_format(cx, "name another archiver in AR%s", suffix);
    }
    if (strstr(output, "cannot find -l") || strstr(output, "unable to find library") ||
        strstr(output, "library not found")) {
        return "install that library, or give its folder in LDFLAGS or LIBRARY_PATH";
    }
    if (ignores_bytecode(group, output)) {
        return "lld cannot read what gcc's -flto writes: choose another linker, or clang";
    }
    return ct_format(cx, "choose a linker that can do this, as with LDFLAGS%s=-fuse-ld=lld, or another compiler",
                     suffix);
}

void ct_findings_add_failure(ct_context *cx, ct_findings *findings, const ct_action_group *group,
                             const ct_process *failed) {
    if (ct_stub_is_to_blame(failed->output) && !ignores_bytecode(group, failed->output)) {
        findings->actions_unproven += group->usage.count;
        return;
    }
    struct ct_finding finding = {.verdict = CT_FAILS,
                                 .verb = verbs[group->stub.kind],
                                 .cause = cause_of(cx, failed),
                                 .cure = cure_for(cx, group, failed->output)};
    if (group->stub.lacks_tools) {
        finding.verdict = CT_REMARK;
        finding.cure =
            "the build may pass: it also has a tool, plugin or sysroot of the project, which this trial lacked";
    }
    add(cx, findings, group, finding);
}

void ct_findings_add_undeclared(ct_context *cx, ct_findings *findings, const ct_action_group *group, const char *path) {
    const char *dir = ct_path_exists(path) && !ct_path_is_dir(path) ? ct_path_parent(cx, path) : path;
    add(cx, findings, group,
        (struct ct_finding){
            .verdict = CT_FAILS,
            .verb = "compile",
            .cause =
                ct_format(cx, "Bazel will refuse %s: the project's flags name it, and the toolchain does not", path),
            .cure = *path == '/' ? ct_format(cx, "add %s to CPATH%s", dir, ct_toolset_suffix(group->usage.toolset))
                                 : "remove that flag: no folder above the workspace can be declared"});
}

void ct_findings_add_unloadable(ct_context *cx, ct_findings *findings, const ct_action_group *group,
                                const char *complaint) {
    add(cx, findings, group,
        (struct ct_finding){.verdict = CT_FAILS,
                            .verb = "run a tool",
                            .cause = CT_CONCAT(cx, "| ", ct_trim(cx, complaint)),
                            .cure = "put that library's folder in LD_LIBRARY_PATH, and leave exec.rpath on"});
}

void ct_findings_report(ct_context *cx, const ct_findings *findings, ct_checker *checker, const ct_actions *actions) {
    const size_t *passed = findings->actions_passed;
    if (findings->groups_passed) {
        ct_check_report(
            cx, checker, CT_PASSES,
            "commands: %zu passed on a stub, an empty source, for these actions: %zu to compile, %zu to archive, %zu to link",
            findings->groups_passed, passed[CT_STUB_COMPILE], passed[CT_STUB_ARCHIVE], passed[CT_STUB_LINK]);
    }
    size_t failures = 0, unshown = 0;
    for (size_t i = 0; i < findings->all.count; i++) {
        const struct ct_finding *finding = findings->all.items[i];
        bool is_failure = finding->verdict == CT_FAILS;
        if ((is_failure ? failures++ : i) >= MOST_SHOWN) {
            unshown += is_failure;
            continue;
        }
        ct_check_report(cx, checker, finding->verdict, "%s: %s, for %s\n  %s\n  %s",
                        ct_role_names[finding->users.toolset->scope.role], finding->verb,
                        ct_actions_users(cx, actions, &finding->users), finding->cause, finding->cure);
    }
    if (unshown) {
        ct_check_report(cx, checker, CT_FAILS, "commands: %zu more fail, each with another error", unshown);
    }
    size_t untried = actions->ungrouped_count + findings->actions_unproven;
    if (untried) {
        bool tried_nothing = !findings->groups_passed && !findings->all.count && !findings->actions_unproven;
        ct_check_report(cx, checker, tried_nothing ? CT_FAILS : CT_REMARK,
                        "commands: a stub says nothing about %zu of the actions", untried);
    }
}
