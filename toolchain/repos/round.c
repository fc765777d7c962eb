#include "repos/round.h"

#include "base/env.h"
#include "bazel/argv.h"

static bool is_free_name(const ct_round *round, const char *name) {
    bool is_plain = ct_is_repository_name(name) && !strpbrk(name, "~+") && !strchr("0123456789_-", *name);
    const ct_list *known = ct_map_get(&round->graph->by_name, name);
    for (size_t i = 0; known && i < known->count; i++) {
        const ct_repo *repo = ct_graph_find(round->graph, known->items[i]);
        is_plain &= repo->kind != CT_OF_WORKSPACE && !repo->is_direct;
    }
    return is_plain && !ct_list_has(CT_LIST("bazel_tools", "local_config_platform"), name) &&
           !ct_list_has(round->planner->root_files.own_names, name);
}

static const ct_repo *add_outside_graph(ct_round *round, const char *canonical) {
    ct_repo *repo = ct_map_get(&round->undeclared, canonical);
    if (!repo) {
        repo = ct_repo_make(round->cx, canonical);
        repo->origin =
            round->graph->is_workspace_read && repo->kind == CT_OF_WORKSPACE ? CT_UNDECLARED : CT_ORIGIN_UNKNOWN;
        ct_map_set(round->cx, &round->undeclared, canonical, repo);
        CT_PUSH(round->cx, &round->repos, repo); // NOLINT(bugprone-sizeof-expression)
    }
    return repo;
}

void ct_round_gather(ct_round *round) {
    if (!round->repos.count) {
        CT_EACH_REPO(repo, round->graph) {
            CT_PUSH(round->cx, &round->repos, repo); // NOLINT(bugprone-sizeof-expression)
        }
    }
    ct_list names = ct_list_sorted_set(round->cx, round->planner->mentions.names);
    CT_EACH(name, names) {
        if (round->graph->has_workspace && is_free_name(round, name) && !ct_graph_find(round->graph, name)) {
            add_outside_graph(round, name);
        }
    }
}

ct_list ct_round_named(ct_round *round, const char *name) {
    ct_list canonicals = ct_list_copy(round->cx, ct_graph_named(round->cx, round->graph, name));
    /* No module need see a repository that only its extension's others use. */
    bool is_inner = ct_canonical_is_of_extension(name) && round->graph->has_modules;
    if (!canonicals.count && !round->is_for_module_graph &&
        (is_inner || (round->graph->has_workspace && is_free_name(round, name)))) {
        add_outside_graph(round, name);
    }
    ct_list_add_optional(round->cx, &canonicals, ct_map_get(&round->undeclared, name) ? name : NULL);
    return canonicals;
}

const ct_repo *ct_round_repo(const ct_round *round, const char *canonical) {
    const ct_repo *repo = ct_graph_find(round->graph, canonical);
    return repo ? repo : ct_map_get(&round->undeclared, canonical);
}

bool ct_round_is_served(const ct_round *round, const ct_repo *repo) {
    return ct_repository_plan_find(&round->plan, repo->canonical) || ct_map_get(&round->has_folder, repo->canonical);
}

bool ct_round_reads_registry(const ct_round *round, const ct_repo *repo) {
    return repo->registry && (!round->config->absent_auto || ct_has_prefix(repo->registry, "file:"));
}

static bool has_weak_deps(ct_bazel_version bazel) {
    return ct_bazel_has(bazel, CT_BAZEL_WEAK_DEPS) ||
           (ct_bazel_has(bazel, CT_BAZEL_WEAK_DEPS_IN_7) && !ct_bazel_has(bazel, CT_BAZEL_USES_RULES_PYTHON));
}

/* A stand-in asks for no other module, so Bazel would select older ones than a build with downloads, or than a bundle
 * has. */
static ct_tree keeping_versions(ct_round *round, ct_tree tree) {
    ct_context *cx = round->cx;

    ct_buffer lines = {0};
    /* Bazel holds such a line against the version in a folder that overrides the module. */
    ct_list overridden = ct_bazel_flag_values(cx, round->plan.served.flags, "--override_module");
    CT_EACH_REPO(repo, round->graph) {
        if (repo->is_held && repo != round->keeper.repo) {
            ct_buffer_print(cx, &lines, "bazel_dep(name = \"%s\", version = \"%s\")\n", repo->name,
                            repo->version ? repo->version : "");
        } else if (ct_round_reads_registry(round, repo) && has_weak_deps(round->planner->bazel) &&
                   !ct_env_get(overridden, repo->name) && repo->origin != CT_OVERRIDDEN && repo != round->keeper.repo &&
                   !strstr(repo->canonical, repo->version)) {
            ct_buffer_print(cx, &lines, "bazel_dep(name = \"%s\", version = \"%s\", repo_name = None)\n", repo->name,
                            repo->version);
        }
    }
    ct_tree copy = {.name = tree.name};
    CT_EACH_ITEM(ct_item, item, tree) {
        ct_tree_add(cx, &copy, item->path, item->kind,
                    ct_equal(item->path, "MODULE.bazel") ? CT_CONCAT(cx, item->content, ct_buffer_text(lines))
                                                         : item->content);
    }
    return copy;
}

static void add_override(ct_round *round, const char *flag, const char *name, const char *path) {
    ct_list_add(round->cx, &round->plan.served.flags, CT_CONCAT(round->cx, flag, "=", name, "=", path));
}

static void add_overrides(ct_round *round, const ct_repo *repo, ct_tree tree, bool is_whole, bool has_twin) {
    const char *path = ct_overrides_add_tree(round->cx, &round->plan.served, round->package_dir, tree);
    if (!repo->is_pruned) {
        add_override(round, is_whole ? "--override_module" : "--override_repository",
                     is_whole ? repo->name : repo->canonical, path);
        round->plan.overrides_module |= is_whole;
    }
    if (has_twin) {
        add_override(round, "--override_repository", repo->name, path);
    }
}

void ct_round_finish(ct_round *round) {
    if (round->keeper.repo) {
        add_overrides(round, round->keeper.repo, keeping_versions(round, round->keeper.tree), true,
                      round->keeper.has_twin);
    }
}

void ct_round_serve(ct_round *round, ct_repository repository, ct_tree tree, enum ct_replacement replacement) {
    ct_context *cx = round->cx;
    const ct_repo *repo = repository.repo;
    ct_repository *kept = CT_NEW(cx, ct_repository);
    *kept = repository;
    CT_PUSH(cx, &round->plan.repositories, kept); // NOLINT(bugprone-sizeof-expression)
    ct_map_set(cx, &round->plan.by_canonical, repo->canonical, kept);

    /* Beside a module, Bazel's own WORKSPACE may declare the same repository again, and load from that. */
    const ct_repo *twin =
        repo->kind == CT_MODULE && round->graph->has_workspace ? ct_round_repo(round, repo->name) : repo;
    bool has_twin = !twin || (twin != repo && (twin->is_bazels_own || !round->graph->is_workspace_read));
    if (repo->is_pruned && !has_twin) {
        return;
    }
    bool is_whole = repo->kind == CT_MODULE && replacement == CT_WHOLE_MODULE;
    if (is_whole && repository.is_stand_in && !repo->is_pruned && !repo->is_held && !round->keeper.repo) {
        round->keeper.repo = repo;
        round->keeper.tree = tree;
        round->keeper.has_twin = has_twin;
    } else {
        add_overrides(round, repo, tree, is_whole, has_twin);
    }
    if (has_twin) {
        ct_map_set(cx, &round->plan.by_canonical, repo->name, kept);
    }
}
