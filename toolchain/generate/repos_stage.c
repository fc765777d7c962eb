#include "generate/repos_stage.h"

#include "base/notes.h"
#include "bazel/argv.h"
#include "bazel/downloads_off.h"
#include "bazel/launch.h"
#include "generate/bundle_stage.h"
#include "generate/trust_store.h"
#include "inputs/file_status.h"
#include "inputs/freshness.h"
#include "repos/emit/cuda_tree.h"
#include "repos/graph/graph_file.h"
#include "repos/inquiry/inquiry.h"
#include "repos/inquiry/inquiry_id.h"

static bool has_bazel(ct_context *cx, const ct_run *run) {
    return run->request->options.bazel || run->bazel_args.count || ct_bazel_look_for(cx, run->lookup, NULL);
}

/* What the inquiry's calls back need. */
struct asker {
    const ct_probed *probed;
    ct_overrides outright;
    ct_own_server *server;
};

static void force_registries(ct_context *cx, ct_overrides *overrides, ct_list registries) {
    ct_list flags = {0};
    CT_EACH(flag, overrides->forced_flags) {
        ct_list_add_optional(cx, &flags, ct_has_prefix(flag, "--registry=") ? NULL : flag);
    }
    CT_EACH(url, registries) {
        ct_list_add(cx, &flags, CT_CONCAT(cx, "--registry=", url));
    }
    overrides->forced_flags = flags;
}

static ct_bazel_client client_with_registries(ct_context *cx, const void *owner, ct_list registries) {
    const struct asker *asker = owner;
    ct_overrides overrides = asker->outright;
    if (registries.count) {
        force_registries(cx, &overrides, registries);
    }
    return ct_own_server_client(cx, asker->server, ct_staged_client(cx, asker->probed, &overrides),
                                asker->probed->bazel);
}

static void tell_of_module_graph(ct_context *cx, const void *owner, const ct_bazel_client *client) {
    const ct_run *run = ((const struct asker *)owner)->probed->run;
    run->on_module_graph(cx, run->listener, client);
}

static ct_session *inquire(ct_context *cx, const ct_probed *probed, const ct_served_repositories *served) {
    const ct_run *run = probed->run;
    struct asker *asker = CT_NEW(cx, struct asker);
    *asker = (struct asker){probed, served->overrides,
                            run->server ? run->server : ct_own_server_make(cx, run->request->invocation.env)};
    /* A listing says what would be downloaded on another machine too, unless the settings rely on this one's cache. */
    if (run->purpose == CT_FOR_LISTING && !served->config.absent_auto && !served->overrides.names.count) {
        ct_list_add(cx, &asker->server->flags, "--repository_cache=");
    }
    ct_inquiry *inquiry = CT_NEW(cx, ct_inquiry);
    *inquiry = (ct_inquiry){
        .bazel = client_with_registries(cx, asker, (ct_list){0}),
        .server = asker->server,
        .registries = ct_bazel_flag_values(cx, served->overrides.forced_flags, "--registry"),
        .crosstie = run->request->invocation.self,
        .package_dir = run->workspace.package_dir,
        .package_path = ct_run_package_path(cx, run),
        .is_listing = run->purpose == CT_FOR_LISTING,
        .reads_sources = !served->config.absent_auto && (served->config.site_all || served->config.site.count),
        .with_registries = client_with_registries,
        .on_module_graph = run->on_module_graph ? tell_of_module_graph : NULL,
        .owner = asker,
    };
    ct_session *session = ct_inquire(cx, inquiry, served->planner);
    if (!run->server) {
        ct_own_server_stop(asker->server);
    }
    return session;
}

static void find_graph(ct_context *cx, const ct_probed *probed, ct_served_repositories *served) {
    const ct_run *run = probed->run;
    const char *package_dir = run->workspace.package_dir;
    if (run->fetched_graph) {
        served->graph = run->fetched_graph;
        return;
    }
    if (!has_bazel(cx, run)) {
        served->graph = ct_inquiry_guess(cx, served->planner, ct_run_repository_flags(cx, run));
        ct_note(cx, "the project's repositories were read from its text alone\n  there is no Bazel to ask, so a pin or "
                    "a patch may go unnoticed\n  generate again where Bazel is installed");
        return;
    }
    if (run->server) {
        served->session = inquire(cx, probed, served);
        served->graph = served->session->graph;
        return;
    }
    ct_bazel_client bazel = ct_staged_client(cx, probed, &served->overrides);
    ct_repo_graph *graph = CT_NEW(cx, ct_repo_graph);
    /* `crosstie generate` takes none of Bazel's arguments, and always asks. */
    const char *id = run->bazel_args.count ? ct_repo_graph_load(cx, package_dir, graph) : NULL;
    if (!id || !ct_inquiry_id_holds(cx, id, &bazel, served->planner, graph, package_dir)) {
        int64_t start = ct_time_now();
        graph = inquire(cx, probed, served)->graph;
        id = ct_inquiry_id(cx, &bazel, served->planner, graph, package_dir);
        ct_list read = ct_list_copy(cx, graph->files);
        ct_list_extend(cx, &read, graph->trees);
        served->is_in_doubt = ct_freshness_is_in_doubt(probed->prober->inputs, package_dir, read, start);
        served->graph_id = served->is_in_doubt ? NULL : id;
    }
    served->graph = graph;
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

static bool lacks_rules_python(const ct_repository_plan *plan) {
    for (size_t i = 0; i < plan->repositories.count; i++) {
        const ct_repository *repository = plan->repositories.items[i];
        if (repository->way == CT_AS_ABSENT && repository->repo->kind != CT_OF_EXTENSION &&
            ct_equal(repository->repo->name, "rules_python")) {
            return true;
        }
    }
    return false;
}

/* Without `absent: auto`, the build itself will ask the registry for each module that nothing serves. */
static void refuse_silent_registry(ct_context *cx, const ct_served_repositories *served) {
    CT_EACH_REPO(repo, served->graph) {
        if (served->graph->silent_registry && repo->is_unlisted && !repo->is_pruned &&
            !ct_repository_plan_find(&served->plan, repo->canonical)) {
            ct_fail(
                cx, CT_FAILED,
                "the registry is out of reach: %s\n  Bazel needs it for every module, such as @%s\n"
                "  bring it in reach; or name a bundle with --bundle, or set `absent: auto` under repositories in crosstie.yaml",
                served->graph->silent_registry, repo->name);
        }
    }
}

static void put_plan_in_force(ct_context *cx, const ct_probed *probed, ct_served_repositories *served) {
    ct_overrides *overrides = &served->overrides;
    if (served->plan.faults.count) {
        ct_fail(cx, CT_BAD_INPUT, "%s", ct_list_join(cx, ct_list_unique(cx, served->plan.faults), "\ncrosstie: "));
    }
    refuse_silent_registry(cx, served);
    overrides->flags = ct_bundle_give_way(cx, overrides->flags, served->plan.served.flags);
    ct_overrides_extend(cx, overrides, &served->plan.served);
    /* Bazel would write our graph to the project's lock file, or refuse it. */
    if (served->plan.overrides_module && ct_bazel_has(probed->bazel, CT_BAZEL_HAS_LOCK_FILE)) {
        ct_list_add(cx, &overrides->flags, "--lockfile_mode=off");
    }
    if (served->config.absent_auto) {
        ct_list_extend(cx, &overrides->flags, ct_downloads_off_flags(cx, probed->bazel));
    }
    served->lacks_rules_python = lacks_rules_python(&served->plan);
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
    ct_trust_store_add(cx, run, &served.overrides);
    /* A listing asks Bazel under the settings that download nothing. */
    ct_repo_config asked = run->purpose == CT_FOR_LISTING ? ct_repo_config_offline(served.config) : served.config;
    if (!ct_repo_config_serves(&asked)) {
        return served;
    }

    served.planner = ct_planner_start(cx, &(ct_plan_request){probed->prober, probed->site, probed->bazel,
                                                             run->workspace.package, asked, served.overrides.names,
                                                             ct_flags_starlark_labels(cx, ct_run_bazel_flags(cx, run)),
                                                             run->purpose == CT_FOR_LISTING ? NULL : package_dir});
    find_graph(cx, probed, &served);
    served.plan = ct_planner_plan(cx, served.planner, &served.config, served.graph, package_dir);
    ct_notes_add(cx, served.plan.standing_notes);
    ct_notes_add(cx, served.plan.notes);
    if (asked.absent_auto && served.graph->registries.count) {
        force_registries(cx, &served.overrides, served.graph->registries);
    }
    if (run->purpose != CT_FOR_LISTING) {
        put_plan_in_force(cx, probed, &served);
        return served;
    }
    ct_repository_plan offline = ct_planner_plan(cx, served.planner, &asked, served.graph, package_dir);
    served.overrides.flags = ct_bundle_give_way(cx, served.overrides.flags, offline.served.flags);
    served.lacks_rules_python = lacks_rules_python(&offline);
    return served;
}

ct_reach ct_run_reach_offline(ct_context *cx, const ct_run *run, const ct_served_repositories *served,
                              ct_bazel_args args, ct_repository_plan *offline) {
    return ct_reach_find_offline(served->session, ct_run_client(cx, run, served->planner->bazel, args), args.targets,
                                 offline);
}
