#include "check/linked_libraries.h"

#include "base/path.h"
#include "bazel/aquery.h"
#include "check/analysis.h"
#include "check/sample_programs.h"
#include "console/progress.h"

ct_list ct_check_search_flags(ct_context *cx, const ct_checker *checker, ct_list flags, bool *has_unbuilt) {
    ct_list usable = {0};
    CT_EACH(flag, flags) {
        const char *dir = ct_skip_prefix(flag, "-L");
        if (!dir || *dir == '/' || *dir == '=') {
            ct_list_add(cx, &usable, flag);
        } else if (ct_path_within(dir, "bazel-out") || ct_path_within(dir, "external") || ct_path_within(dir, "..")) {
            *has_unbuilt = true;
        } else {
            ct_list_add(cx, &usable, CT_CONCAT(cx, "-L", ct_path_join(cx, checker->run->workspace.root, dir)));
        }
    }
    return usable;
}

struct libraries {
    ct_checker *checker;
    const ct_actions *actions;
    ct_map untried;
    bool has_asked;
    ct_actions files; /* Bazel's second answer */
};

/* Only a link that fails needs to know, and the question costs another pass over the targets. */
static bool is_own(ct_context *cx, struct libraries *libraries, const ct_usage *usage) {
    if (usage->may_be_own && !libraries->has_asked) {
        libraries->has_asked = true;
        ct_check_query(cx, libraries->checker, ct_aquery_library_args, &libraries->files);
    }
    return usage->may_be_own && ct_actions_has_library(cx, &libraries->files, usage->what);
}

/* Returns whether it is the site's, and works. */
static bool check_library(ct_context *cx, struct libraries *libraries, const ct_usage *usage) {
    ct_checker *checker = libraries->checker;
    const char *role = ct_role_names[usage->toolset->scope.role];
    const char *step =
        ct_format(cx, "%s: link %s, for %s", role, usage->what, ct_actions_users(cx, libraries->actions, usage));
    bool has_unbuilt = false;
    ct_list flags = ct_check_search_flags(cx, checker, usage->search_flags, &has_unbuilt);
    ct_list_add(cx, &flags, usage->what);
    ct_progress_show(cx, "%s", step);
    bool is_known = libraries->has_asked && is_own(cx, libraries, usage);
    const char *failure = is_known ? "" : ct_check_link(cx, checker, usage->toolset, flags);
    if (!failure) {
        return true;
    }
    ct_map_add_key(cx, &libraries->untried, CT_CONCAT(cx, role, " ", usage->what));
    if (is_own(cx, libraries, usage)) {
        return false;
    }
    if (has_unbuilt) {
        ct_check_report(cx, checker, CT_REMARK,
                        "%s: the site lacks it, but the link also searches folders of the build", step);
    } else {
        ct_check_step(cx, checker, step, failure);
    }
    return false;
}

static void check_role(ct_context *cx, struct libraries *libraries, const ct_toolset *toolset) {
    ct_list found = {0};
    ct_usage users = {0};
    for (size_t i = 0; i < libraries->actions->usages.count; i++) {
        const ct_usage *usage = libraries->actions->usages.items[i];
        if (usage->kind == CT_USES_LIBRARY && usage->toolset == toolset && check_library(cx, libraries, usage)) {
            ct_list_add(cx, &found, usage->what);
            users = usage->count > users.count ? *usage : users;
        }
    }
    if (found.count) {
        ct_check_report(cx, libraries->checker, CT_PASSES, "%s: link %s, for %s", ct_role_names[toolset->scope.role],
                        ct_list_join(cx, found, " "), ct_actions_users(cx, libraries->actions, &users));
    }
}

ct_map ct_check_libraries(ct_context *cx, ct_checker *checker, const ct_actions *actions) {
    struct libraries libraries = {.checker = checker, .actions = actions};
    check_role(cx, &libraries, &checker->generation->site.target);
    check_role(cx, &libraries, &checker->generation->site.exec);
    return libraries.untried;
}
