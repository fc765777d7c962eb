#include "repos/planner.h"

#include "inputs/invocation.h"
#include "repos/serve_absent.h"
#include "repos/serve_site.h"
#include "repos/serve_sources.h"

ct_planner *ct_planner_start(ct_context *cx, const ct_prober *prober, const ct_site *site, ct_bazel_version bazel,
                             const char *package, ct_repo_config config, ct_list bundled) {
    ct_inputs *inputs = prober->inputs;
    ct_planner *planner = CT_NEW(cx, ct_planner);
    const char *rules = ct_bazel_has(bazel, CT_BAZEL_USES_RULES_PYTHON) ? CT_SUPPORT_PATH "/rules_loaded.bzl"
                                                                        : CT_SUPPORT_PATH "/rules_builtin.bzl";
    const char *stand_ins = ct_installed_text(cx, inputs, prober->home, CT_SUPPORT_PATH "/absent.yaml");
    *planner = (ct_planner){
        .prober = prober,
        .bazel = bazel,
        .toolchain = CT_CONCAT(cx, ct_bazel_has(bazel, CT_BAZEL_CANONICAL_LABELS) ? "@@//" : "@//", package, ":"),
        .config = config,
        .bundled = bundled,
        .book = ct_recipe_book_read(cx, inputs, prober->home, config.recipes),
        .search = ct_site_search_start(cx, prober, site),
        .support = {ct_installed_text(cx, inputs, prober->home, CT_SUPPORT_PATH "/crosstie.bzl"),
                    ct_installed_text(cx, inputs, prober->home, rules)},
        .stand_ins = ct_yaml_doc_parse(cx, "absent.yaml", (ct_buffer){(char *)stand_ins, .length = strlen(stand_ins)},
                                       CT_FAILED),
    };
    planner->choices = ct_site_choose(cx, &planner->search, &planner->book, &config);
    planner->project = ct_project_view_read(cx, inputs, prober->workspace_root, config.sources);
    CT_EACH_ITEM(ct_choice, choice, planner->choices) {
        if (choice->library->folder) {
            ct_reference_index_add_dir(cx, &planner->project.mentions, inputs, choice->library->folder);
        }
    }
    return planner;
}

ct_repository_plan ct_planner_plan(ct_context *cx, ct_planner *planner, const ct_repo_config *config,
                                   const ct_repo_facts *facts, const char *package_dir) {
    ct_project_view_update(cx, &planner->project, facts);
    ct_round round = {cx,
                      planner,
                      &planner->project,
                      config,
                      planner->support,
                      package_dir,
                      .names = ct_project_names(cx, &planner->project)};
    /* Only a module's canonical name ends in a +. */
    if (!facts->has_modules) {
        round.support.rules_bzl = ct_replace(cx, round.support.rules_bzl, "+//", "//");
    }
    ct_serve_sources(&round);
    round.names = ct_project_names(cx, round.project); /* patches may mention more */
    ct_serve_site(&round);
    ct_serve_absent(&round);
    /* Bazel would write our graph to the project's lock file, or refuse it. */
    if (round.overrides_module && ct_bazel_has(planner->bazel, CT_BAZEL_HAS_LOCK_FILE)) {
        ct_list_add(cx, &round.plan.served.flags, "--lockfile_mode=off");
    }
    round.plan.served.build_flags = ct_list_unique(cx, round.plan.served.build_flags);
    return round.plan;
}
