#include "generate/repos_stage.h"

#include "base/env.h"
#include "base/file.h"
#include "base/notes.h"
#include "generate/bundle_stage.h"
#include "repos/emit/cuda_tree.h"
#include "repos/inquiry_id.h"

static bool has_bazel(ct_context *cx, const ct_run *run) {
    return run->request->options.bazel || run->bazel_args.count ||
           ct_which_first(cx, run->lookup, CT_LIST("bazel", "bazelisk"));
}

/* Sets `new_id` if Bazel had to be asked. */
static const ct_repo_facts *find_facts(ct_context *cx, const ct_probed *probed, ct_planner *planner,
                                       const ct_overrides *outright, const char **new_id) {
    const ct_run *run = probed->run;
    ct_repo_facts *facts = CT_NEW(cx, ct_repo_facts);
    if (!has_bazel(cx, run)) {
        *facts = ct_inquiry_guess(cx, planner, ct_run_repository_flags(cx, run));
        ct_note(cx, "the project's repositories were read from its text alone\n  there is no Bazel to ask, so a pin or "
                    "a patch may go unnoticed\n  generate again where Bazel is installed");
        return facts;
    }
    ct_inquiry inquiry = {ct_staged_client(cx, probed, outright), probed->prober->scratch, run->workspace.package_dir};
    /* `crosstie generate` takes none of Bazel's arguments, and always asks. */
    const char *id = run->bazel_args.count ? ct_repo_facts_load(cx, run->workspace.package_dir, facts) : NULL;
    if (!id || !ct_equal(id, ct_inquiry_id(cx, &inquiry, planner, facts))) {
        *facts = ct_inquire(cx, &inquiry, planner);
        *new_id = ct_inquiry_id(cx, &inquiry, planner, facts);
    }
    return facts;
}

static void refuse_faults(ct_context *cx, const ct_repository_plan *plan) {
    CT_EACH_ITEM(ct_repository, repository, plan->repositories) {
        if (repository->fault && repository->is_named) {
            ct_fail(cx, CT_BAD_INPUT, "%s", repository->fault);
        }
    }
}

static void refuse_repository_rule(ct_context *cx, const ct_run *run) {
    if (run->request->options.is_repository) {
        ct_fail(cx, CT_BAD_INPUT,
                "crosstie.yaml has `repositories`, and crosstie runs as a dependency\n"
                "  a repository rule cannot replace other repositories\n  build with `crosstie bazel`");
    }
}

/* What is served with no question to Bazel. */
static ct_overrides serve_outright(ct_context *cx, const ct_probed *probed, const ct_repo_config *config) {
    const ct_prober *prober = probed->prober;
    ct_overrides overrides = ct_run_serve_bundle(cx, probed->run, probed->bazel);
    if (config->cuda) {
        ct_search_paths paths = ct_search_paths_of(cx, prober, &probed->site->target);
        const char *data = ct_installed_text(cx, prober->inputs, prober->home, CT_SUPPORT_PATH "/cuda.yaml");
        ct_overrides cuda = ct_cuda_serve(cx, &paths, data, probed->run->workspace.package_dir);
        ct_overrides_extend(cx, &overrides, &cuda);
    }
    return overrides;
}

static bool is_absent(const ct_repository_plan *plan, const char *name) {
    const ct_repository *repository = ct_repository_plan_find(plan, name);
    return repository && repository->way == CT_AS_ABSENT;
}

ct_served_repositories ct_repos_stage(ct_context *cx, const ct_probed *probed) {
    const ct_run *run = probed->run;
    const char *package_dir = run->workspace.package_dir;
    ct_served_repositories served = {.config = ct_repo_config_read(cx, probed->prober->inputs, &run->settings)};
    served.config.absent_auto &= run->purpose != CT_FOR_FETCH;
    served.overrides = serve_outright(cx, probed, &served.config);
    if (ct_repo_config_serves(&served.config) || served.overrides.trees.count) {
        refuse_repository_rule(cx, run);
    }
    /* A listing asks Bazel under the settings that download nothing. */
    ct_repo_config asked = run->purpose == CT_FOR_LISTING ? ct_repo_config_offline(served.config) : served.config;
    if (!ct_repo_config_serves(&asked)) {
        return served;
    }

    served.planner = ct_planner_start(cx, probed->prober, probed->site, probed->bazel, run->workspace.package, asked,
                                      served.overrides.names);
    served.facts = find_facts(cx, probed, served.planner, &served.overrides, &served.facts_id);
    served.plan = ct_planner_plan(cx, served.planner, &served.config, served.facts, package_dir);
    ct_repository_plan in_force = served.plan;
    if (run->purpose == CT_FOR_LISTING) {
        in_force = ct_planner_plan(cx, served.planner, &asked, served.facts, package_dir);
    } else {
        refuse_faults(cx, &served.plan);
    }
    served.lacks_rules_python = is_absent(&in_force, "rules_python");
    ct_notes_add(cx, served.plan.notes);
    served.overrides.flags = ct_bundle_give_way(cx, served.overrides.flags, served.plan.served.flags);
    ct_overrides_extend(cx, &served.overrides, &served.plan.served);
    return served;
}

ct_reach ct_run_reach(ct_context *cx, const ct_run *run, const ct_served_repositories *served, ct_bazel_args args,
                      ct_repository_plan *offline) {
    ct_inquiry inquiry = {
        .bazel = ct_run_client(cx, run, served->planner->bazel, args),
        .scratch = ct_dir_make_temp(cx, ct_env_temp_dir(run->request->invocation.env), "crosstie-probe-"),
        .package_dir = run->workspace.package_dir,
    };
    return ct_reach_find(cx, &inquiry, served->planner, served->facts, args.targets, offline);
}
