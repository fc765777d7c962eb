#include "repos/serve_site.h"

#include "base/path.h"
#include "libraries/library_version.h"
#include "repos/serve_sources.h"

enum { LONGEST_CHAIN_OF_NEEDS = 8 };

static bool is_chosen(const ct_round *round, const ct_choice *choice) {
    return choice->reason != CT_SUGGESTED || round->config->site_suggested;
}

static bool is_waived(const ct_round *round, const ct_recipe *recipe) {
    return ct_list_has(round->config->waived, recipe->name);
}

/* What another module's extension makes under the same name may be any other build of the library. */
static bool serves(ct_context *cx, const ct_recipe *recipe, const ct_repo *repo, ct_list *captures) {
    return (repo->kind != CT_OF_EXTENSION || repo->is_direct) &&
           (ct_recipe_serves(cx, recipe, repo->name, captures) ||
            (repo->alias && ct_recipe_serves(cx, recipe, repo->alias, captures)));
}

const ct_library *ct_site_candidate(ct_context *cx, const ct_planner *planner, const ct_repo *repo) {
    CT_EACH_ITEM(ct_choice, choice, planner->choices) {
        if (serves(cx, choice->library->recipe, repo, &(ct_list){0})) {
            return choice->library;
        }
    }
    return NULL;
}

static const ct_choice *choice_of(const ct_round *round, const ct_recipe *recipe) {
    CT_EACH_ITEM(ct_choice, choice, round->planner->choices) {
        if (choice->library->recipe == recipe && is_chosen(round, choice)) {
            return choice;
        }
    }
    return NULL;
}

/* Only a name in repositories.site replaces what is on this machine already. */
static bool is_at_hand(const ct_round *round, const ct_choice *choice, const ct_repo *repo) {
    return (choice->reason != CT_NAMED && (repo->origin == CT_LOCAL || repo->origin == CT_OVERRIDDEN)) ||
           (choice->reason == CT_SUGGESTED && ct_is_bundled(round->planner, repo));
}

/* The repositories that would hold another copy of that recipe's library. A mere mention is not enough: Bazel's own
 * files mention most libraries. */
static ct_list copies_of(const ct_round *round, const ct_recipe *recipe) {
    ct_list copies = {0};
    CT_EACH(name, recipe->repositories) {
        ct_list canonicals = ct_graph_named(round->cx, round->graph, name);
        CT_EACH(canonical, canonicals) {
            const ct_repo *repo = ct_graph_find(round->graph, canonical);
            bool is_copy = !repo->is_bazels_own && repo->origin != CT_UNDECLARED &&
                           serves(round->cx, recipe, repo, &(ct_list){0}) &&
                           !ct_repo_is_among(repo, round->config->absent);
            ct_list_add_optional(round->cx, &copies, is_copy ? canonical : NULL);
        }
    }
    return copies;
}

static const ct_recipe *needed_recipe(const ct_round *round, const ct_recipe *recipe, const char *name) {
    return ct_recipe_book_require(round->cx, &round->planner->book, name, recipe->path);
}

static const char *find_fault(const ct_round *round, const ct_choice *choice, const ct_repo *repo, int depth);

static bool is_the_sites(const ct_round *round, const ct_recipe *recipe, const ct_repo *repo, int depth) {
    const ct_choice *choice = choice_of(round, recipe);
    return choice && !ct_map_get(&round->has_folder, repo->canonical) && !is_at_hand(round, choice, repo) &&
           (choice->reason == CT_NAMED || depth == LONGEST_CHAIN_OF_NEEDS ||
            !find_fault(round, choice, repo, depth + 1));
}

/* A copy that only another module asks for can be made to fail where it is used. */
static bool can_be_forbidden(const ct_round *round, const ct_choice *choice, const ct_repo *copy) {
    return !copy->is_direct && copy->kind == CT_MODULE && copy->origin != CT_OVERRIDDEN &&
           !ct_map_get(&round->has_folder, copy->canonical) &&
           (choice->reason == CT_NAMED || (round->config->absent_auto && copy->is_unavailable));
}

static const char *unknown_version_error(ct_context *cx, const ct_library *library, const ct_repo *repo) {
    return ct_format(cx,
                     "the site's %s has no version, and the project pins @%s at %s\n  the one in %s may be too old\n"
                     "  install one that has a MODULE.bazel, or accept this one: name %s in repositories.site",
                     library->recipe->name, repo->name, repo->version, library->folder, library->recipe->name);
}

static const char *find_fault(const ct_round *round, const ct_choice *choice, const ct_repo *repo, int depth) {
    ct_context *cx = round->cx;
    const ct_library *library = choice->library;
    const ct_recipe *recipe = library->recipe;
    if (library->fault || is_waived(round, recipe)) {
        return library->fault;
    }
    CT_EACH(name, recipe->needs) {
        const ct_recipe *needed = needed_recipe(round, recipe, name);
        ct_list copies = copies_of(round, needed);
        CT_EACH(canonical, copies) {
            const ct_repo *copy = ct_graph_find(round->graph, canonical);
            if (!is_the_sites(round, needed, copy, depth) && !can_be_forbidden(round, choice, copy)) {
                return ct_split_stack_error(cx, library, needed, copy->alias ? copy->alias : copy->name);
            }
        }
    }
    if (choice->reason != CT_NAMED && library->folder && !library->version && repo->version) {
        return unknown_version_error(cx, library, repo);
    }
    /* A rule set that is too old fails where it lacks something, and nothing is linked against it. */
    bool is_checked =
        choice->reason != CT_NAMED ? library->folder || !repo->is_bazels_own : !library->folder && !repo->is_bazels_own;
    return is_checked ? ct_check_not_older(cx, library, repo) : NULL;
}

static void add_site_notes(ct_round *round, const ct_choice *choice, const ct_repo *repo) {
    ct_context *cx = round->cx;
    const ct_library *library = choice->library;
    const ct_recipe *recipe = library->recipe;
    if (repo->is_bazels_own || choice->reason == CT_SUGGESTED || is_waived(round, recipe)) {
        return;
    }
    enum ct_order order = ct_version_compare(library->version, repo->version, recipe->version.parts);
    if (order == CT_NEWER && (repo->is_direct || !repo->is_pruned)) {
        ct_list_add(cx, &round->newer, ct_format(cx, "%s %s, not %s", recipe->name, library->version, repo->version));
    }
    ct_list_add_optional(cx, &round->plan.notes, order == CT_OLDER ? ct_check_not_older(cx, library, repo) : NULL);
    if (repo->patches.count) {
        ct_list_add(cx, &round->patched, CT_CONCAT(cx, recipe->name, ": ", ct_list_join(cx, repo->patches, ", ")));
    }
}

static void note_paths(ct_round *round, const ct_site_repository *made) {
    ct_context *cx = round->cx;
    for (enum ct_role role = CT_TARGET; role <= CT_EXEC; role++) {
        ct_list_extend(cx, &round->plan.library_dirs[role], made->library_dirs[role]);
    }
    bool has_private_tmp = ct_bazel_has(round->planner->bazel, CT_BAZEL_PRIVATE_TMP) &&
                           !ct_machine_is_mac(round->planner->search.site->exec.machine);
    CT_EACH(path, made->paths) {
        if (has_private_tmp && ct_path_within(path, "/tmp")) {
            ct_list_add(cx, &round->plan.served.build_flags, "--sandbox_add_mount_pair=/tmp");
        }
    }
}

static ct_site_repository site_repository(ct_round *round, ct_library *library, const ct_repo *repo, ct_list captures) {
    ct_context *cx = round->cx;
    if (library->folder) {
        return (ct_site_repository){.tree = ct_sources_tree(round, repo, library->folder)};
    }
    ct_site_request request = {
        .name = repo->name,
        .captures = captures,
        .references = ct_round_references(round, repo),
        .pinned = repo->version,
        .starlark = repo->starlark,
        .has_own_rules = repo->has_own_rules,
        .toolchain = round->planner->toolchain,
        .support = &round->support,
    };
    CT_EACH(name, library->recipe->needs) {
        ct_list_extend(cx, &request.needed_headers, needed_recipe(round, library->recipe, name)->headers);
    }
    const char *key = ct_format(cx, "%s %s %s %s %zu", library->recipe->name, repo->name, repo->version ? repo->version : "",
                  ct_references_key(cx, &request.references), repo->starlark.count);
    ct_site_repository *made = ct_map_get(&round->planner->site_repositories, key);
    if (!made) {
        made = CT_NEW(cx, ct_site_repository);
        *made = ct_site_repository_make(cx, library, &request);
        ct_map_set(cx, &round->planner->site_repositories, key, made);
    }
    return *made;
}

static void serve_failing(ct_round *round, ct_repository repository) {
    ct_references references = ct_round_references(round, repository.repo);
    repository.is_stand_in = true;
    ct_round_serve(round, repository,
                   ct_absent_repository(round->cx, repository.repo->name, &round->support, &references,
                                        (ct_absence){.why = repository.fault}),
                   CT_WHOLE_MODULE);
}

static void forbid_other_copies(ct_round *round, const ct_choice *choice) {
    const ct_recipe *recipe = choice->library->recipe;
    CT_EACH(name, recipe->needs) {
        const ct_recipe *needed = needed_recipe(round, recipe, name);
        ct_list copies = is_waived(round, recipe) ? (ct_list){0} : copies_of(round, needed);
        CT_EACH(canonical, copies) {
            const ct_repo *copy = ct_graph_find(round->graph, canonical);
            if (!is_the_sites(round, needed, copy, 0) && !ct_round_is_served(round, copy)) {
                serve_failing(round, (ct_repository){copy, CT_BY_SITE, needed->name,
                                                     .fault = ct_split_stack_error(round->cx, choice->library, needed,
                                                                                   copy->name)});
            }
        }
    }
}

static void serve_library(ct_round *round, const ct_choice *choice, const ct_repo *repo, ct_list captures) {
    ct_context *cx = round->cx;
    ct_library *library = choice->library;
    const ct_recipe *recipe = library->recipe;
    ct_repository repository = {repo,
                                CT_BY_SITE,
                                ct_recipe_site_name(recipe),
                                library->version,
                                .fault = find_fault(round, choice, repo, 0),
                                .is_named = choice->reason == CT_NAMED,
                                .is_stand_in = !library->folder && !repo->has_own_rules,
                                .defines_values = recipe->variables.count,
                                .is_rule_set = library->folder};
    if (repository.fault && !repository.is_named) {
        ct_repository *passed = CT_NEW(cx, ct_repository);
        *passed = repository;
        ct_map_set(cx, &round->plan.passed_over, repo->canonical, passed);
        return;
    }
    if (repository.fault) {
        ct_list_add(cx, &round->plan.faults, repository.fault);
        serve_failing(round, repository);
        return;
    }
    if (library->folder) {
        ct_reference_index_add_dir(cx, &round->planner->mentions, round->planner->prober->inputs, library->folder);
    }
    ct_site_repository made = site_repository(round, library, repo, captures);
    /* Such as a Python package that is not installed: something else may have it. */
    if (!repository.is_named && made.lacking.count && !made.asked_and_served && !recipe->part_of &&
        !recipe->headers.count) {
        return;
    }
    repository.lacking = made.lacking;
    CT_EACH(name, recipe->needs) {
        ct_list_add_optional(cx, &repository.needs,
                             copies_of(round, needed_recipe(round, recipe, name)).count ? name : NULL);
    }
    add_site_notes(round, choice, repo);
    note_paths(round, &made);
    ct_round_serve(round, repository, made.tree, repo->has_own_rules ? CT_FILES_ONLY : CT_WHOLE_MODULE);
    forbid_other_copies(round, choice);
}

static void serve_choice(ct_round *round, const ct_choice *choice) {
    for (size_t i = 0; i < round->repos.count; i++) {
        const ct_repo *repo = round->repos.items[i];
        ct_list captures = {0};
        if (serves(round->cx, choice->library->recipe, repo, &captures) && !ct_round_is_served(round, repo) &&
            !is_at_hand(round, choice, repo) && !ct_list_has(round->planner->root_files.own_names, repo->canonical) &&
            (choice->reason == CT_NAMED || !ct_repo_is_among(repo, round->config->absent)) &&
            (!round->is_for_module_graph || repo->kind == CT_MODULE)) {
            serve_library(round, choice, repo, captures);
        }
    }
}

void ct_serve_rule_sets(ct_round *round) {
    CT_EACH_ITEM(ct_choice, choice, round->planner->choices) {
        if (is_chosen(round, choice) && choice->library->folder) {
            serve_choice(round, choice);
        }
    }
}

static void set_variables(ct_round *round, const ct_choice *choice) {
    ct_context *cx = round->cx;
    const ct_library *library = choice->library;
    CT_EACH(variable, library->recipe->variables) {
        if (library->version) {
            ct_list_add(cx, &round->plan.served.flags, CT_CONCAT(cx, "--repo_env=", variable, "=", library->version));
        }
    }
    if (ct_equal(library->recipe->version.python, ".") && choice->reason != CT_SUGGESTED &&
        !is_waived(round, library->recipe)) {
        ct_list_add_optional(cx, &round->plan.notes,
                             ct_python_lock_note(cx, &round->planner->search, round->planner->prober->workspace_root));
    }
}

void ct_serve_site(ct_round *round) {
    ct_context *cx = round->cx;
    CT_EACH_ITEM(ct_choice, choice, round->planner->choices) {
        if (is_chosen(round, choice) && !choice->library->folder) {
            serve_choice(round, choice);
            set_variables(round, choice);
        }
    }
    if (round->patched.count) {
        ct_list_add(cx, &round->plan.notes,
                    ct_format(cx,
                              "the project's patches to these libraries are dropped, since the site serves them\n  %s\n"
                              "  if the build needs a patch, put that repository under repositories.sources",
                              ct_list_join(cx, ct_list_unique(cx, round->patched), "\n  ")));
    }
    if (round->newer.count) {
        ct_list_add(cx, &round->plan.notes,
                    ct_format(cx,
                              "the site has newer libraries than the project pins\n  it has %s\n"
                              "  if the build fails in one of them, install the pinned version",
                              ct_list_join(cx, ct_list_unique(cx, round->newer), "; ")));
    }
}
