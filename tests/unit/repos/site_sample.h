/* A site for the tests of this folder: the prefixes "p" and then "q", in the scratch directory. */
#ifndef UNIT_REPOS_SITE_SAMPLE_H
#define UNIT_REPOS_SITE_SAMPLE_H

#include "../probe/sample.h"
#include "repos/planner.h"
#include "repos/table.h"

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
        search->paths[role] =
            (ct_search_paths){role == CT_TARGET ? &site->target : &site->exec, search->inputs, sample_dirs("include"),
                              sample_dirs("lib"), .program_dirs = sample_dirs("bin")};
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
    ct_reference_index_add_text(cx, &mentions, text, ct_has_prefix(text, "module("));
    return ct_references_to(cx, &mentions, name);
}

static inline const ct_support *sample_support(void) {
    static const ct_support support = {"# support\n", "# rules\n"};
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
    ct_prober *prober = CT_NEW(cx, ct_prober);
    *prober = *sample_prober(CT_CONCAT(cx, "repositories: {", yaml, "}"), "");
    prober->scratch = scratch;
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
    };
    planner->book = ct_recipe_book_read(cx, prober->inputs, in_scratch("home"), planner->config.recipes);
    planner->choices = ct_site_choose(cx, &planner->search, &planner->book, &planner->config);
    planner->project = ct_project_view_read(cx, prober->inputs, in_scratch("ws"), planner->config.sources);
    return planner;
}

/* As if Bazel had read `rules` from WORKSPACE. */
static inline ct_repo_facts *workspace_answers(const char *rules) {
    ct_repo_facts *facts = CT_NEW(cx, ct_repo_facts);
    *facts = (ct_repo_facts){.has_workspace = true, .workspace_rules = rules};
    return facts;
}

static inline ct_repository_plan sample_plan(const char *yaml, const ct_repo_facts *facts) {
    ct_planner *planner = sample_planner(yaml);
    return ct_planner_plan(cx, planner, &planner->config, facts, "/tc");
}

/* Of a project that declares zip, tiny, docs and local, loads from docs, and builds `labels`. */
static inline const ct_repo_table *sample_listing(const char *yaml, const char *labels) {
    static ct_repository_plan configured, offline;
    static ct_reach reach;
    static ct_repo_config config;
    static ct_repo_table listing;
    const char *rules = "get(name = 'zip', url = 'https://x/1.0.zip')\nget(name = 'tiny', url = 'https://x/t')\n"
                        "get(name = 'docs', url = 'https://x/2.0.zip')\nconfigure(name = 'local')";
    install_zip("p", "1.2");
    put("ws/BUILD", "f(['@zip//:gone'])");
    ct_planner *planner = sample_planner(yaml);
    config = planner->config;
    planner->config = ct_repo_config_offline(config);
    planner->choices = ct_site_choose(cx, &planner->search, &planner->book, &planner->config);
    configured = ct_planner_plan(cx, planner, &config, workspace_answers(rules), "/tc");
    offline = ct_planner_plan(cx, planner, &planner->config, workspace_answers(rules), "/tc");
    reach = (ct_reach){.loaded = ct_list_copy(cx, CT_LIST("docs"))};
    ct_reach_add_labels(cx, &reach, labels);
    listing = (ct_repo_table){planner, &config, &configured, &offline, &reach};
    return &listing;
}

#endif
