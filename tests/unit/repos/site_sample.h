/* A site for the tests of this folder: the prefixes "p" and then "q", in the scratch directory. */
#ifndef UNIT_REPOS_SITE_SAMPLE_H
#define UNIT_REPOS_SITE_SAMPLE_H

#include "../probe/sample.h"
#include "libraries/rule_sets.h"
#include "repos/listing/suggestion.h"
#include "repos/planner.h"

#define ZIP_RECIPE                                                                                                     \
    "repositories: [zip, net_zip]\nheaders: [zip.h]\nversion: {header: zip.h, macro: ZIP_VERSION}\n"                   \
    "targets:\n  '//:zip': {pkg-config: zip, library: zip}\n"

static inline void install_zip(const char *prefix, const char *version) {
    put(CT_CONCAT(cx, prefix, "/include/zip.h"), CT_CONCAT(cx, "#  define ZIP_VERSION \"", version, "\"\n"));
    put(CT_CONCAT(cx, prefix, "/lib/libzip.so"), "");
}

static inline ct_list sample_dirs(const char *name) {
    return ct_list_copy(cx, CT_LIST(in_scratch(CT_CONCAT(cx, "p/", name)), in_scratch(CT_CONCAT(cx, "q/", name))));
}

static inline ct_site_search *sample_search(void) {
    ct_site *site = CT_NEW(cx, ct_site);
    site->target = site->exec = (ct_toolset){.machine = ct_machine_here(cx), .native = true};
    site->exec.scope.role = CT_EXEC;
    ct_site_search *search = CT_NEW(cx, ct_site_search);
    *search = (ct_site_search){.inputs = CT_NEW(cx, ct_inputs), .site = site};
    for (enum ct_role role = CT_TARGET; role <= CT_EXEC; role++) {
        search->paths[role] = (ct_search_paths){role == CT_TARGET ? &site->target : &site->exec,
                                                search->inputs,
                                                sample_dirs("include"),
                                                sample_dirs("lib"),
                                                .program_dirs = sample_dirs("bin"),
                                                .pc_dirs = sample_dirs("lib/pkgconfig"),
                                                .cmake_dirs = sample_dirs("lib/cmake"),
                                                .multiarch = "cpu-linux-gnu",
                                                .packages = CT_NEW(cx, ct_package_index)};
    }
    return search;
}

static inline const ct_recipe *sample_recipe(const char *name, const char *yaml) {
    ct_recipe *recipe = CT_NEW(cx, ct_recipe);
    *recipe = ct_recipe_parse(cx, CT_CONCAT(cx, in_scratch(name), ".yaml"), buffer_of(yaml));
    return recipe;
}

static inline ct_library *sample_library(const char *yaml) {
    return ct_library_find(cx, sample_search(), sample_recipe("zip", yaml), false);
}

static inline ct_references sample_asked(const char *name, const char *text) {
    ct_reference_index mentions = {0};
    ct_reference_index_add_text(cx, &mentions, ct_has_prefix(text, "module(") ? "MODULE.bazel" : "BUILD", text);
    return ct_references_to(cx, &mentions, CT_LIST(name));
}

static inline const ct_support *sample_support(void) {
    static const ct_support support = {"# library\n", "# rules\n", "# absent\n", .natives_bzl = "# natives\n"};
    return &support;
}

/* A file's text or a symlink's target, with ~ for the scratch directory. NULL if there is none. */
static inline const char *item_at(ct_tree tree, const char *path) {
    CT_EACH_ITEM(ct_item, item, tree) {
        if (ct_equal(item->path, path)) {
            return ct_replace(cx, item->content, scratch, "~");
        }
    }
    return NULL;
}

/* For the project in "ws", with the recipes in "recipes". `yaml` is the inside of the section `repositories`. */
static inline ct_planner *sample_planner(const char *yaml) {
    put("home/" CT_RECIPES_PATH "/zip.yaml", ZIP_RECIPE);
    put("home/" CT_RECIPES_PATH "/support/hook.bzl", "");
    ct_prober *prober = CT_NEW(cx, ct_prober);
    *prober = *sample_prober(CT_CONCAT(cx, "repositories: {", yaml, "}"), "");
    prober->scratch = in_scratch("probe");
    prober->home = in_scratch("home");
    prober->workspace_root = in_scratch("ws");
    ct_planner *planner = CT_NEW(cx, ct_planner);
    *planner = (ct_planner){
        .prober = prober,
        .bazel = {7, 7, "7.7.1"},
        .toolchain = "@@//tc:",
        .config = ct_repo_config_read(cx, prober->inputs, prober->settings),
        .search = *sample_search(),
        .support = *sample_support(),
        .stand_ins =
            ct_yaml_doc_parse(cx, "absent.yaml", buffer_of("late: [coverage]\nessential: [rules_cc]"), CT_FAILED),
        .root_files = ct_root_files_read(cx, prober->inputs, in_scratch("ws")),
    };
    planner->book = ct_recipe_book_read(cx, prober->inputs, in_scratch("home"), planner->config.recipes);
    ct_rule_sets_add(cx, &planner->search.paths[CT_EXEC], &planner->book);
    planner->plain_names = ct_site_plain_names(cx, &planner->book, &planner->config);
    planner->choices = ct_site_choose(cx, &planner->search, &planner->book, &planner->config);
    ct_reference_index_add_dir(cx, &planner->mentions, prober->inputs, in_scratch("ws"));
    return planner;
}

static inline ct_repo_graph *empty_graph(bool has_modules) {
    ct_repo_graph *graph = CT_NEW(cx, ct_repo_graph);
    *graph =
        (ct_repo_graph){.has_modules = has_modules, .has_workspace = !has_modules, .is_workspace_read = !has_modules};
    return graph;
}

/* One that the project names, and that only the network has. `version` may be NULL. */
static inline ct_repo *add_download(ct_repo_graph *graph, const char *canonical, const char *version) {
    ct_repo *repo = ct_graph_add(cx, graph, canonical);
    repo->origin = CT_DOWNLOADED;
    repo->is_direct = repo->is_unavailable = true;
    repo->version = version;
    repo->url = CT_CONCAT(cx, "https://x/", repo->name);
    repo->registry = repo->kind == CT_MODULE ? "https://r" : NULL;
    return repo;
}

static inline ct_repository_plan sample_plan(const char *yaml, const ct_repo_graph *graph) {
    ct_planner *planner = sample_planner(yaml);
    return ct_planner_plan(cx, planner, &planner->config, graph, "/tc");
}

static inline ct_list served_names(ct_repository_plan plan) {
    ct_list names = {0};
    for (size_t i = 0; i < plan.repositories.count; i++) {
        ct_list_add(cx, &names, plan.repositories.items[i]->repo->canonical);
    }
    return sorted(names);
}

/* Of a project that declares zip, tiny, docs and local, loads from docs, and builds `labels`. */
static inline const ct_repo_table *sample_listing(const char *yaml, const char *labels) {
    static ct_repository_plan configured, offline;
    static ct_reach reach;
    static ct_repo_config config;
    static ct_repo_table listing;
    ct_repo_graph *graph = empty_graph(false);
    add_download(graph, "zip", "1.0");
    add_download(graph, "tiny", NULL)->supply = CT_SUPPLIED_BY_RULE;
    add_download(graph, "docs", "2.0");
    ct_graph_add(cx, graph, "local");
    install_zip("p", "1.2");
    put("ws/BUILD", "f(['@zip//:gone'])");
    ct_planner *planner = sample_planner(yaml);
    config = planner->config;
    planner->config = ct_repo_config_offline(config);
    planner->choices = ct_site_choose(cx, &planner->search, &planner->book, &planner->config);
    configured = ct_planner_plan(cx, planner, &config, graph, "/tc");
    offline = ct_planner_plan(cx, planner, &planner->config, graph, "/tc");
    reach = (ct_reach){0};
    ct_reach_add_labels(cx, &reach, graph, CT_CONCAT(cx, "@docs//:d.bzl\n", labels));
    ((ct_reached *)ct_map_get(&reach.reached, "docs"))->use = CT_LOADED;
    listing = (ct_repo_table){planner, &config, &configured, &offline, &reach};
    return &listing;
}

#endif
