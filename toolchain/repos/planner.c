#include "repos/planner.h"

#include "base/env.h"
#include "base/path.h"
#include "inputs/invocation.h"
#include "libraries/rule_sets.h"
#include "repos/serve_absent.h"
#include "repos/serve_site.h"
#include "repos/serve_sources.h"
#include "starlark/file_search.h"

static const char *support_text(ct_context *cx, const ct_prober *prober, const char *name) {
    return ct_installed_text(cx, prober->inputs, prober->home, CT_CONCAT(cx, CT_SUPPORT_PATH "/", name));
}

static ct_support read_support(ct_context *cx, const ct_planner *planner) {
    const ct_prober *prober = planner->prober;
    bool has_natives = !ct_bazel_has(planner->bazel, CT_BAZEL_USES_RULES_PYTHON);
    return (ct_support){
        .library_bzl = support_text(cx, prober, "crosstie.bzl"),
        .rules_bzl = support_text(cx, prober, has_natives ? "rules_builtin.bzl" : "rules_loaded.bzl"),
        .absent_bzl = support_text(cx, prober, "absent.bzl"),
        .natives_bzl = has_natives ? support_text(cx, prober, "natives.bzl") : "natives = {}\n",
        .natives = has_natives ? ct_yaml_doc_find(&planner->stand_ins, "natives")->values : (ct_list){0},
    };
}

/* `bazel query` does not show a repo_mapping. */
static void add_mapped_names(ct_context *cx, ct_reference_index *mentions, const char *text) {
    ct_starlark_calls calls = ct_starlark_read(cx, text, (ct_list){0}).calls;
    CT_EACH_ITEM(ct_starlark_call, call, calls) {
        ct_list pairs = ct_call_texts(call, "repo_mapping");
        for (size_t i = 0; i + 1 < pairs.count; i += 2) {
            const char *used = pairs.items[i], *meant = pairs.items[i + 1];
            ct_reference_index_add_alias(cx, mentions, meant + strspn(meant, "@"), used + strspn(used, "@"));
        }
    }
}

static void read_project(ct_context *cx, ct_planner *planner) {
    ct_inputs *inputs = planner->prober->inputs;
    ct_reference_index *mentions = &planner->mentions;
    planner->root_files = ct_root_files_read(cx, inputs, planner->prober->workspace_root);
    ct_reference_index_add_dir(cx, mentions, inputs, planner->prober->workspace_root);
    CT_EACH(text, planner->root_files.texts) {
        add_mapped_names(cx, mentions, text);
    }
    CT_EACH(source, planner->config.sources) {
        ct_reference_index_add_dir(cx, mentions, inputs, ct_pair_value(source));
    }
    if (ct_bazel_has(planner->bazel, CT_BAZEL_USES_RULES_PYTHON)) {
        ct_reference_index_add_autoloads(cx, mentions, support_text(cx, planner->prober, "autoloads.txt"));
        /* A listing loads the site's libraries while the rule sets are still absent. */
        ct_reference_index_add_autoloads(
            cx, mentions, ct_replace(cx, ct_replace(cx, planner->support.rules_bzl, "+//", "//"), "@@", "@"));
    }
}

ct_planner *ct_planner_start(ct_context *cx, const ct_plan_request *request) {
    const ct_prober *prober = request->prober;
    const char *stand_ins = support_text(cx, prober, "absent.yaml");
    ct_planner *planner = CT_NEW(cx, ct_planner);
    *planner = (ct_planner){
        .prober = prober,
        .bazel = request->bazel,
        .toolchain = CT_CONCAT(cx, ct_bazel_has(request->bazel, CT_BAZEL_CANONICAL_LABELS) ? "@@//" : "@//",
                               request->package, ":"),
        .config = request->config,
        .starlark_flags = request->starlark_flags,
        .build_dir = request->build_dir,
        .book = ct_recipe_book_read(cx, prober->inputs, prober->home, request->config.recipes),
        .search = ct_site_search_start(cx, prober, request->site),
        .stand_ins = ct_yaml_doc_parse(cx, "absent.yaml", (ct_buffer){(char *)stand_ins, .length = strlen(stand_ins)},
                                       CT_FAILED),
    };
    CT_EACH(name, request->bundled) {
        ct_map_add_key(cx, &planner->bundled, name);
    }
    planner->support = read_support(cx, planner);
    ct_rule_sets_add(cx, &planner->search.paths[CT_EXEC], &planner->book);
    planner->plain_names = ct_site_plain_names(cx, &planner->book, &planner->config);
    planner->choices = ct_site_choose(cx, &planner->search, &planner->book, &planner->config);
    read_project(cx, planner);
    return planner;
}

/* Bazel's answers lead to more Starlark. */
static void read_graphs_files(ct_context *cx, ct_planner *planner, const ct_repo_graph *graph) {
    if (graph->install_base) {
        ct_inputs unwatched = {0}; /* it is named by a digest of what it holds */
        ct_reference_index_add_dir(cx, &planner->mentions, &unwatched, graph->install_base);
    }
    CT_EACH(dir, graph->folders) {
        ct_reference_index_add_dir(cx, &planner->mentions, planner->prober->inputs, dir);
    }
    CT_EACH(text, graph->build_files) {
        ct_reference_index_add_text(cx, &planner->mentions, "BUILD", text);
    }
    CT_EACH_REPO(repo, graph) {
        CT_EACH_ITEM(ct_item, item, repo->asking) {
            ct_reference_index_add_text(cx, &planner->mentions, item->path, item->content);
        }
        for (size_t i = 0; repo->asking.count && i < repo->sees.count; i++) {
            const char *entry = repo->sees.items[i];
            ct_reference_index_add_alias(cx, &planner->mentions, ct_pair_value(entry), ct_pair_name(cx, entry));
        }
        const ct_tree *trees[] = {&repo->changed, &repo->starlark};
        for (size_t i = 0; i < CT_COUNT(trees); i++) {
            CT_EACH_ITEM(ct_item, item, *trees[i]) {
                if (item->kind == CT_SYMLINK) {
                    continue; /* it leads to a file of the project's, which has been read */
                }
                if (ct_may_be_starlark(ct_path_name(item->path))) {
                    /* A library's own rules ask the site's for labels too. */
                    bool asks_site = repo->has_own_rules && !ct_has_suffix(item->path, ".bzl");
                    ct_reference_index_add_text(
                        cx, &planner->mentions, item->path,
                        asks_site ? ct_replace(cx, item->content, "\"//", CT_CONCAT(cx, "\"@", repo->name, "//"))
                                  : item->content);
                }
            }
        }
    }
}

static ct_round start_round(ct_context *cx, ct_planner *planner, const ct_repo_config *config,
                            const ct_repo_graph *graph, const char *package_dir) {
    read_graphs_files(cx, planner, graph);
    ct_round round = {
        cx, planner, graph, config, planner->support, .package_dir = package_dir, .faults = CT_NEW(cx, ct_map)};
    /* Only a module's canonical name ends in a +. */
    if (!graph->has_modules) {
        round.support.rules_bzl = ct_replace(cx, round.support.rules_bzl, "+//", "//");
    }
    return round;
}

ct_repository_plan ct_planner_plan(ct_context *cx, ct_planner *planner, const ct_repo_config *config,
                                   const ct_repo_graph *graph, const char *package_dir) {
    ct_round round = start_round(cx, planner, config, graph, package_dir);
    ct_round_gather(&round);
    ct_serve_sources(&round);
    ct_serve_rule_sets(&round);
    ct_round_gather(&round); /* rule sets may mention more */
    ct_serve_site(&round);
    ct_serve_absent(&round);
    ct_round_finish(&round);
    round.plan.served.build_flags = ct_list_unique(cx, round.plan.served.build_flags);
    return round.plan;
}

ct_repository_plan ct_planner_plan_module_folders(ct_context *cx, ct_planner *planner, const ct_repo_graph *graph,
                                                  const char *package_dir) {
    ct_round round = start_round(cx, planner, &planner->config, graph, package_dir);
    CT_EACH_REPO(repo, graph) {
        CT_PUSH(cx, &round.repos, repo); // NOLINT(bugprone-sizeof-expression)
    }
    round.is_for_module_graph = true;
    ct_serve_sources(&round);
    ct_serve_rule_sets(&round);
    ct_round_finish(&round);
    return round.plan;
}
