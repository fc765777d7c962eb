#include "repos/serve_absent.h"

#include "base/env.h"
#include "base/path.h"
#include "bazel/errors.h"
#include "repos/serve_sources.h"

bool ct_is_essential(const ct_planner *planner, const ct_repo *repo) {
    return ct_bazel_has(planner->bazel, CT_BAZEL_USES_RULES_PYTHON) && repo->kind != CT_OF_EXTENSION &&
           ct_stand_ins_list(planner, "essential", repo->name);
}

static const char *absence_error(const ct_round *round, const ct_repo *repo) {
    ct_context *cx = round->cx;
    const ct_repository *installed = ct_map_get(&round->plan.passed_over, repo->canonical);
    if (installed) {
        ct_list lines = ct_list_split(cx, installed->fault, "\n");
        return ct_format(cx, CT_NEEDED_ERROR "%s, which is absent\n  %s\n%s", repo->name, lines.items[0],
                         ct_list_pop(&lines));
    }
    const char *cure = ct_format(cx, "name a folder with its files in repositories.sources.%s", repo->name);
    CT_EACH_ITEM(ct_recipe, recipe, round->planner->book) {
        if (ct_recipe_serves(cx, recipe, repo->name, &(ct_list){0})) {
            cure = ct_format(cx, "add %s to repositories.site, %s", ct_recipe_site_name(recipe), cure);
            break;
        }
    }
    return ct_format(cx,
                     CT_NEEDED_ERROR "%s, which is absent\n  repositories.absent lets it be loaded, and no more\n"
                                     "  %s, or fetch a bundle; `crosstie repos` lists all that is needed",
                     repo->name, cure);
}

/* Empty if Bazel carries none. */
static ct_tree bazels_copy(ct_round *round, const ct_repo *repo) {
    ct_context *cx = round->cx;
    const char *install_base = round->graph->install_base;
    const ct_yaml_entry *entry = ct_yaml_doc_find(&round->planner->stand_ins, CT_CONCAT(cx, "bundled.", repo->name));
    const char *dir = install_base && entry ? ct_path_join(cx, install_base, repo->name) : NULL;
    ct_tree copy = {.name = repo->name};
    if (!dir || !ct_inputs_is_dir(cx, round->planner->prober->inputs, dir)) {
        return copy;
    }
    ct_tree plain = ct_sources_tree(round, &(ct_repo){repo->canonical, repo->name, .kind = repo->kind}, dir);
    CT_EACH_ITEM(ct_item, item, plain) {
        bool is_ours = item->kind == CT_TEXT_FILE && ct_equal(item->path, "MODULE.bazel");
        ct_tree_add(cx, &copy, item->path, item->kind,
                    is_ours ? CT_CONCAT(cx, item->content, ct_list_join(cx, entry->values, "\n"), "\n")
                            : item->content);
    }
    return copy;
}

static ct_list flags_of(const ct_round *round, const ct_repo *repo) {
    ct_context *cx = round->cx;
    ct_list flags = {0};
    CT_EACH(flag, round->planner->starlark_flags) {
        const char *name = flag + strspn(flag, "@"), *inside = strstr(name, "//");
        if (inside && ct_repo_is_among(repo, CT_LIST(ct_copy(cx, name, (size_t)(inside - name))))) {
            ct_list_add(cx, &flags, inside);
        }
    }
    return flags;
}

/* A toolchain that a macro registers comes before those that WORKSPACE registers after it. Without the macro, Bazel
 * would take one of the project's own in silence. For C++ and Python ours come first anyway. */
static void refuse_lost_toolchains(ct_round *round, const ct_repo *repo, const ct_references *references) {
    const ct_planner *planner = round->planner;
    bool has_own_type = false;
    CT_EACH(path, planner->mentions.toolchain_types) {
        has_own_type |= ct_path_within(path, planner->prober->workspace_root) != NULL;
    }
    if (!has_own_type || !planner->mentions.registers_own_toolchain || !round->graph->has_workspace ||
        ct_repo_is_among(repo, round->config->waived)) {
        return;
    }
    CT_EACH_ITEM(ct_symbol, symbol, references->symbols) {
        CT_EACH_ITEM(ct_occurrence, occurrence, symbol->occurrences) {
            const char *path = symbol->loader->path;
            if (occurrence->is_called && path && ct_has_prefix(ct_path_name(path), "WORKSPACE") &&
                ct_list_has(planner->root_files.paths, path)) {
                ct_list_add(
                    round->cx, &round->plan.faults,
                    ct_format(
                        round->cx,
                        "WORKSPACE calls %s of @%s, which is absent\n"
                        "  that may register a toolchain, and without it Bazel would take one of the project's own\n"
                        "  name its folder in repositories.sources.%s; or, if it registers none that the build needs, add %s to repositories.waive",
                        symbol->name, repo->name, repo->name, repo->name));
                return;
            }
        }
    }
}

static void serve_absent(ct_round *round, const ct_repo *repo) {
    ct_context *cx = round->cx;
    ct_planner *planner = round->planner;
    ct_tree copy = bazels_copy(round, repo);
    if (copy.count) {
        ct_round_serve(round, (ct_repository){repo, .way = CT_BY_BAZELS_COPY}, copy, CT_WHOLE_MODULE);
        return;
    }
    ct_absence absence = {absence_error(round, repo), ct_stand_ins_list(planner, "native", repo->name),
                          ct_stand_ins_list(planner, "late", repo->name), round->config->site_suggested,
                          flags_of(round, repo)};
    ct_references references = ct_planner_references(cx, round->planner, repo);
    if (!absence.is_native && !absence.fails_late) {
        refuse_lost_toolchains(round, repo, &references);
    }
    const char *key = ct_format(cx, "%s %d %s %s", repo->canonical, absence.is_for_listing,
                                ct_references_key(cx, &references), absence.why);
    ct_tree *tree = ct_map_get(&planner->trees, key);
    if (!tree) {
        tree = CT_NEW(cx, ct_tree);
        *tree = ct_absent_repository(cx, repo->name, &round->support, &references, absence);
        ct_map_set(cx, &planner->trees, key, tree);
    }
    ct_round_serve(round, (ct_repository){repo, CT_AS_ABSENT, .is_stand_in = true, .is_needless = absence.fails_late},
                   *tree, CT_WHOLE_MODULE);
}

static bool is_free(const ct_round *round, const ct_repo *repo) {
    return !ct_round_is_served(round, repo) && !ct_is_bundled(round->planner, repo);
}

/* The canonical names that the project, Bazel and the modules that are really there can see. */
static ct_map find_seen(const ct_round *round) {
    ct_map seen = {0};
    CT_EACH_REPO(repo, round->graph) {
        const ct_repository *served = ct_repository_plan_find(&round->plan, repo->canonical);
        if (repo->is_direct) {
            ct_map_add_key(round->cx, &seen, repo->canonical);
        }
        CT_EACH(entry, repo->sees) {
            if (!repo->is_pruned && !(served && served->is_stand_in)) {
                ct_map_add_key(round->cx, &seen, ct_pair_value(entry));
            }
        }
    }
    return seen;
}

static bool has_stand_in_maker(const ct_round *round, const ct_repo *repo) {
    ct_list makers = ct_graph_named(round->cx, round->graph, ct_repo_maker(round->cx, repo));
    CT_EACH(canonical, makers) {
        const ct_repository *maker = ct_repository_plan_find(&round->plan, canonical);
        if (maker && maker->repo->kind == CT_MODULE && maker->is_stand_in && !maker->repo->is_pruned) {
            return true;
        }
    }
    return false;
}

static void refuse_absent_rules(ct_round *round) {
    ct_context *cx = round->cx;
    ct_list names = {0};
    for (size_t i = 0; i < round->plan.repositories.count; i++) {
        const ct_repository *repository = round->plan.repositories.items[i];
        ct_list_add_optional(cx, &names,
                             repository->way == CT_AS_ABSENT && ct_is_essential(round->planner, repository->repo)
                                 ? repository->repo->name
                                 : NULL);
    }
    if (names.count) {
        ct_list_add(
            cx, &round->plan.faults,
            ct_format(
                cx,
                "@%s cannot be absent, and nothing else serves it\n  Bazel %s takes its own rules from it\n"
                "  fill a bundle with `crosstie fetch`, or name its folder in repositories.sources; `crosstie repos` lists all that is needed",
                ct_list_join(cx, ct_list_unique(cx, names), " and @"), round->planner->bazel.text));
    }
}

void ct_serve_absent(ct_round *round) {
    CT_EACH(name, round->config->absent) {
        ct_list canonicals = ct_round_named(round, name);
        CT_EACH(canonical, canonicals) {
            if (is_free(round, ct_round_repo(round, canonical))) {
                serve_absent(round, ct_round_repo(round, canonical));
            }
        }
    }
    for (size_t i = 0; round->config->absent_auto && i < round->repos.count; i++) {
        const ct_repo *repo = round->repos.items[i];
        /* An absent macro would have declared the latter. */
        if ((repo->is_unavailable || repo->origin == CT_UNDECLARED) && is_free(round, repo)) {
            serve_absent(round, repo);
        }
    }
    ct_map seen = find_seen(round);
    for (size_t i = 0; i < round->repos.count; i++) {
        const ct_repo *repo = round->repos.items[i];
        if (repo->kind == CT_OF_EXTENSION && repo->origin != CT_OVERRIDDEN && ct_map_get(&seen, repo->canonical) &&
            is_free(round, repo) && has_stand_in_maker(round, repo)) {
            serve_absent(round, repo);
        }
    }
    refuse_absent_rules(round);
}
